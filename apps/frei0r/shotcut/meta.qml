import QtQuick 2.12
import org.shotcut.qml 1.0

Metadata {
    type: Metadata.Filter
    name: "evenlight"
    keywords: "automatic white balance mixed light"
    mlt_service: "frei0r.evenlight"
    qml: "ui.qml"
}
