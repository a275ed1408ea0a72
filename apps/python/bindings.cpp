#include "bindings.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <tbb/global_control.h>

#include <climits>

namespace evenlight {
namespace {

// Height × width × channels, with packed pixels: the package sees to that.
using Array = nb::ndarray<nb::ro, nb::ndim<3>, nb::device::cpu>;
using Target = nb::ndarray<nb::ndim<3>, nb::device::cpu>;

std::span<const std::uint8_t> span_of(const nb::bytes& bytes) {
  return {static_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

int extent(const Array& array, int axis) {
  return static_cast<int>(std::min<std::size_t>(array.shape(axis), INT_MAX));
}

template <typename Pixels>
std::ptrdiff_t row_stride(const Pixels& array) {
  return array.shape(0) > 1 ? array.stride(0) * static_cast<std::ptrdiff_t>(array.itemsize()) : 0;
}

ImageView view_of(const Array& array, bool bgr, bool linear, const std::optional<nb::bytes>& icc,
                  int orientation) {
  ImageView view{.data = array.data(),
                 .width = extent(array, 1),
                 .height = extent(array, 0),
                 .channels = extent(array, 2),
                 .sample = static_cast<Sample>(array.itemsize() / 2),
                 .stride = row_stride(array),
                 .bgr = bgr,
                 .orientation = orientation};
  if (linear) view.space = ColourSpace::linear_srgb();
  if (icc) view.space = ColourSpace::from_icc(span_of(*icc));
  return view;
}

// The array shares the picture's pixels, and keeps them alive.
nb::ndarray<nb::numpy> array_of(const Image& image) {
  const nb::capsule owner(new Image(image), [](void* kept) noexcept { delete static_cast<Image*>(kept); });
  const std::array types{nb::dtype<std::uint8_t>(), nb::dtype<std::uint16_t>(), nb::dtype<float>()};
  const auto size = [](int count) { return static_cast<std::size_t>(count); };
  return {image.row(0),
          {size(image.height), size(image.width), size(image.channels)},
          owner,
          {},
          types[static_cast<int>(image.sample)]};
}

// Upright sRGB, of 16 bits if `depth` or else the photo's own is over 8.
Image pixels_of(const Photo& photo, std::optional<int> depth) {
  const bool deep = depth.value_or(8 * size_of(photo.overview().sample)) > 8;
  if (photo.format() != Format::kRaw && !depth)
    return to_srgb(photo.image(), deep ? Sample::kU16 : Sample::kU8);
  // Only saving develops and rounds just as the command does.
  return pixels_of(
      Photo::decode(photo.encode({.format = Format::kTiff, .depth = deep ? 16 : 8, .srgb = true})), {});
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object exception = exception_of(error);
    PyErr_SetObject(exception.type().ptr(), exception.ptr());
  }
}

void set_threads(std::size_t count) {
  static tbb::global_control* limit = nullptr;  // never destroyed at exit, when TBB may be gone
  delete limit;
  limit = count > 0 ? new tbb::global_control(tbb::global_control::max_allowed_parallelism, count) : nullptr;
}

void bind_pictures(nb::module_& module) {
  nb::class_<ImageView>(module, "View")
      .def(nb::new_(&view_of), nb::arg("array").noconvert(), nb::arg("bgr"), nb::arg("linear"),
           nb::arg("icc").none(), nb::arg("orientation"), nb::keep_alive<0, 2>());
  nb::class_<Image, ImageView>(module, "Image").def("array", &array_of);
  nb::class_<Photo>(module, "Photo")
      .def_static("open", nb::overload_cast<const fs::path&, int>(&Photo::open), WithoutGil())
      .def_static("decode",
                  [](const nb::bytes& bytes, int side) {
                    const std::span<const std::uint8_t> file = span_of(bytes);
                    const nb::gil_scoped_release released;
                    return Photo::decode(file, side);
                  })
      .def("overview", &Photo::overview, nb::rv_policy::copy)
      .def("encode",
           [](const Photo& photo, const Corrector& by) {
             std::vector<std::uint8_t> file;
             {
               const nb::gil_scoped_release released;
               file = photo.encode(by.settings().save);
             }
             return as_bytes(file);
           })
      .def("pixels", &pixels_of, nb::arg("depth").none(), WithoutGil())
      .def(
          "save",
          [](const Photo& photo, const fs::path& path, const Corrector& by) {
            photo.save(path, by.settings().save);
          },
          WithoutGil());
}

void bind_light(nb::module_& module) {
  nb::class_<LightColour>(module, "Colour")
      .def_ro("rgb", &LightColour::rgb)
      .def_ro("kelvin", &LightColour::kelvin)
      .def_ro("tint", &LightColour::tint);
  nb::class_<LightSource>(module, "Source")
      .def_ro("colour", &LightSource::colour)
      .def_ro("share", &LightSource::share);
  nb::class_<LightSummary>(module, "Summary")
      .def_ro("overall", &LightSummary::overall)
      .def_ro("mixed", &LightSummary::mixed)
      .def_ro("lights", &LightSummary::lights);
  nb::class_<LightFile>(module, "Light")
      .def_static("open", &LightFile::open)
      .def("save", &LightFile::save)
      .def("confidence", [](const LightFile& file) { return file.light.confidence(); })
      .def("__getstate__", [](const LightFile& file) { return as_bytes(file.bytes()); })
      .def("__setstate__",
           [](LightFile& file, const nb::bytes& bytes) {
             new (&file) LightFile(LightFile::parse(span_of(bytes)));
           })
      .def(
          "cells",
          [](const LightFile& file) {
            const Light& light = file.light;
            return nb::ndarray<nb::numpy, const float>(
                light.cells().data(),
                {static_cast<std::size_t>(light.height()), static_cast<std::size_t>(light.width()), 6});
          },
          nb::rv_policy::reference_internal)
      .def(
          "summarise",
          [](const LightFile& file, const ImageView& view) { return summarise(file.light, view); },
          WithoutGil())
      .def(
          "draw",
          [](const LightFile& file, const ImageView& view, int side) { return draw(file.light, view, side); },
          WithoutGil());
}

void bind_corrector(nb::module_& module) {
  nb::class_<Settings>(module, "Settings")
      .def(nb::init<>())
      .def("set", [](Settings& settings, const std::string& name,
                     const nb::bytes& value) { settings.set(name, text_in(value)); })
      .def("set_light",
           [](Settings& settings, const LightFile& light) {
             settings.light = light;
             settings.given.insert("light");
           })
      .def_prop_ro("is_matched", &Settings::is_matched)
      .def_ro("edits", &Settings::edits)
      .def("set_mask", [](Settings& settings, const ImageView& mask) {
        settings.controls.protect = Image::copy_of(mask);
        settings.given.insert("protect");
      });
  nb::class_<Corrector>(module, "Corrector")
      .def(nb::init<const Settings&>())
      .def_prop_ro("side_to_read", [](const Corrector& self) { return self.settings().save.side_to_read(); })
      .def(
          "estimate",
          [](const Corrector& self, const ImageView& view) {
            return LightFile{self.estimate(view), view.is_raw};
          },
          WithoutGil())
      .def(
          "correct",
          [](const Corrector& self, const ImageView& view, const Target& out) {
            self.correct(view, out.data(), row_stride(out));
          },
          nb::arg("view"), nb::arg("out").noconvert(), WithoutGil())
      .def(
          "estimate_photo",
          [](const Corrector& self, const Photo& photo) {
            return LightFile{self.estimate(photo), photo.overview().is_raw};
          },
          WithoutGil())
      .def("correct_photo", [](const Corrector& self, Photo& photo) { self.correct(photo); }, WithoutGil());
}

void bind_options(nb::module_& module) {
  nb::class_<OptionInfo>(module, "Option")
      .def_ro("name", &OptionInfo::name)
      .def_prop_ro("kind", [](const OptionInfo& option) { return static_cast<int>(option.kind); })
      .def_prop_ro("repeats", &OptionInfo::repeats);
  module.def("options", [] { return all_options(); });
}

}  // namespace

nb::object exception_of(const Error& error) {
  const nb::object type =
      nb::module_::import_("evenlight._errors").attr("BY_CODE")[static_cast<int>(error.code())];
  return type(nb::steal(PyUnicode_DecodeFSDefault(error.what())));
}

}  // namespace evenlight

NB_MODULE(_core, module) {
  using namespace evenlight;
  nb::register_exception_translator(translate);
  bind_pictures(module);
  bind_light(module);
  bind_corrector(module);
  bind_options(module);
  bind_shoot(module);
  module.attr("version") = kVersion;
  module.def("set_threads", &set_threads);
  module.def("methods", [] {
    nb::dict all;
    for (const MethodInfo& method : methods()) all[method.name.c_str()] = method.description;
    return all;
  });
}
