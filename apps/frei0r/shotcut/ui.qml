// The filter's panel in Shotcut, which lists no filter without one.
import QtQuick 2.12
import QtQuick.Controls 2.12
import QtQuick.Layouts 1.12
import Shotcut.Controls 1.0 as Shotcut

Item {
    width: 350
    height: 200

    ColumnLayout {
        anchors.fill: parent
        anchors.margins: 8

        Repeater {
            // In the order of the filter's parameters, each of which runs from 0 to 1.
            model: [
                { label: "Strength", from: 0, to: 100, usual: 100, unit: " %" },
                { label: "Local", from: 0, to: 100, usual: 100, unit: " %" },
                { label: "Keep warmth", from: 0, to: 100, usual: 0, unit: " %" },
                { label: "Temperature", from: -4000, to: 4000, usual: 0, unit: " K" },
                { label: "Tint", from: -100, to: 100, usual: 0, unit: "" },
                { label: "Smoothing", from: 0, to: 100, usual: 20, unit: " frames" }
            ]

            RowLayout {
                readonly property string parameter: String(index)
                readonly property real span: modelData.to - modelData.from
                property bool ready: false

                Component.onCompleted: {
                    const stored = filter.get(parameter);
                    slider.value = stored ? modelData.from + span * filter.getDouble(parameter) : modelData.usual;
                    ready = true;
                }

                Label {
                    text: modelData.label
                    horizontalAlignment: Text.AlignRight
                    Layout.preferredWidth: 90
                }

                Shotcut.SliderSpinner {
                    id: slider
                    minimumValue: modelData.from
                    maximumValue: modelData.to
                    suffix: modelData.unit
                    onValueChanged: if (ready) filter.set(parameter, (value - modelData.from) / span)
                }

                Shotcut.UndoButton {
                    onClicked: slider.value = modelData.usual
                }
            }
        }

        Item {
            Layout.fillHeight: true
        }
    }
}
