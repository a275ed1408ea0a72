#include "evenlight/evenlight_c.h"

#include <algorithm>
#include <cstdio>

#include "evenlight/evenlight.h"

using namespace evenlight;

struct evenlight_corrector : Corrector {
  explicit evenlight_corrector(const Settings& settings) : Corrector(settings), asked(settings) {}

  // Only a shoot heeds edits and "like". It loads the method again, so other photos do without one.
  [[nodiscard]] Corrector for_file(const std::string& input) const {
    if (asked.like.empty() && (!asked.edits || Edit::open(input).empty())) return *this;
    Shoot shoot(Plan{.jobs = {{input}}}, asked);
    shoot.match();
    return shoot.corrector(0);
  }

  Settings asked;  // without the recipe that a Corrector adds
};

struct evenlight_light : Light {};

namespace {

// Not a string, since reporting that memory ran out must not need any.
thread_local std::array<char, 1024> last_error;

evenlight_status fail(evenlight_status status, const char* message) {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

evenlight_status status_of(Error::Code code) {
  switch (code) {
    case Error::Code::kInvalidArgument:
      return EVENLIGHT_INVALID_ARGUMENT;
    case Error::Code::kIo:
      return EVENLIGHT_IO;
    case Error::Code::kDamaged:
      return EVENLIGHT_DAMAGED;
    case Error::Code::kUnsupported:
      return EVENLIGHT_UNSUPPORTED;
    case Error::Code::kTooLarge:
      return EVENLIGHT_TOO_LARGE;
    case Error::Code::kExists:
      return EVENLIGHT_EXISTS;
  }
  return EVENLIGHT_INTERNAL;
}

template <typename Work>
evenlight_status guarded(const Work& work) {
  try {
    work();
    return EVENLIGHT_OK;
  } catch (const Error& error) {
    return fail(status_of(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return fail(EVENLIGHT_TOO_LARGE, "there is not enough memory");
  } catch (const std::exception& error) {
    return fail(EVENLIGHT_INTERNAL, error.what());
  }
}

[[noreturn]] void refuse(const std::string& why) { throw Error(Error::Code::kInvalidArgument, why); }

template <typename T>
T* given(T* pointer, const std::string& name) {
  if (pointer == nullptr) refuse(name + " is null");
  return pointer;
}

const Corrector& for_memory(const evenlight_corrector* corrector) {
  if (!given(corrector, "corrector")->asked.like.empty()) refuse("like takes photos on disk");
  return *corrector;
}

ImageView view_of(const evenlight_image* pointer) {
  const evenlight_image& image = *given(pointer, "image");
  const auto has = [&](int flag) { return (image.flags & flag) != 0; };
  if (image.sample < EVENLIGHT_U8 || image.sample > EVENLIGHT_F32) refuse("there is no such type of sample");
  if (has(~(EVENLIGHT_BGR | EVENLIGHT_LINEAR | EVENLIGHT_PREMULTIPLIED | EVENLIGHT_PADDED)))
    refuse("there is no such flag");
  if (has(EVENLIGHT_LINEAR) && image.icc != nullptr) refuse("a picture is linear or has a profile, not both");

  ImageView view{.data = image.data,
                 .width = image.width,
                 .height = image.height,
                 .channels = image.channels,
                 .sample = static_cast<Sample>(image.sample),
                 .stride = image.stride,
                 .bgr = has(EVENLIGHT_BGR)};
  if (has(EVENLIGHT_PREMULTIPLIED)) view.alpha = Alpha::kPremultiplied;
  if (has(EVENLIGHT_PADDED)) view.alpha = Alpha::kOther;
  if (image.orientation != 0) view.orientation = image.orientation;
  if (has(EVENLIGHT_LINEAR)) view.space = ColourSpace::linear_srgb();
  if (image.icc != nullptr)
    view.space = ColourSpace::from_icc({static_cast<const std::uint8_t*>(image.icc), image.icc_size});
  return view;
}

}  // namespace

const char* evenlight_version() { return kVersion; }
const char* evenlight_last_error() { return last_error.data(); }

evenlight_status evenlight_corrector_new(const char* const* options, evenlight_corrector** corrector) {
  return guarded([&] {
    *given(corrector, "corrector") = nullptr;
    Settings settings;
    for (; options != nullptr && options[0] != nullptr; options += 2)
      settings.set(options[0], given(options[1], std::string("the value of ") + options[0]));
    *corrector = new evenlight_corrector(settings);
  });
}

void evenlight_corrector_free(evenlight_corrector* corrector) { delete corrector; }

evenlight_status evenlight_correct(const evenlight_corrector* corrector, const evenlight_image* image,
                                   void* out, ptrdiff_t out_stride) {
  return guarded([&] { for_memory(corrector).correct(view_of(image), given(out, "out"), out_stride); });
}

evenlight_status evenlight_correct_file(const evenlight_corrector* corrector, const char* input,
                                        const char* output) {
  return guarded([&] {
    const Job job{given(input, "input"), given(output, "output")};
    run_job(given(corrector, "corrector")->for_file(job.input), job, {.in_batch = false});
  });
}

evenlight_status evenlight_correct_bytes(const evenlight_corrector* corrector, const void* file, size_t size,
                                         evenlight_bytes* out) {
  return guarded([&] {
    *given(out, "out") = {};
    const SaveOptions& save = for_memory(corrector).settings().save;
    Photo photo =
        Photo::decode({static_cast<const std::uint8_t*>(given(file, "file")), size}, save.side_to_read());
    corrector->correct(photo);
    const std::vector<std::uint8_t> bytes = photo.encode(save);
    *out = {new unsigned char[bytes.size()], bytes.size()};
    std::ranges::copy(bytes, out->data);
  });
}

void evenlight_bytes_free(evenlight_bytes* bytes) {
  if (bytes == nullptr) return;
  delete[] bytes->data;
  *bytes = {};
}

evenlight_status evenlight_estimate(const evenlight_corrector* corrector, const evenlight_image* image,
                                    evenlight_light** light) {
  return guarded([&] {
    *given(light, "light") = nullptr;
    *light = new evenlight_light{for_memory(corrector).estimate(view_of(image))};
  });
}

evenlight_status evenlight_apply(const evenlight_light* light, const evenlight_image* image, void* out,
                                 ptrdiff_t out_stride) {
  return guarded([&] { apply(*given(light, "light"), view_of(image), given(out, "out"), out_stride); });
}

evenlight_status evenlight_summarise(const evenlight_light* light, const evenlight_image* image,
                                     evenlight_summary* summary) {
  return guarded([&] {
    const LightSummary found = summarise(*given(light, "light"), view_of(image));
    const auto& [rgb, kelvin, tint] = found.overall;
    *given(summary, "summary") = {{rgb[0], rgb[1], rgb[2]}, kelvin, tint, found.mixed};
  });
}

double evenlight_confidence(const evenlight_light* light) {
  return light == nullptr ? -1 : light->confidence().value_or(-1);
}

void evenlight_light_free(evenlight_light* light) { delete light; }
