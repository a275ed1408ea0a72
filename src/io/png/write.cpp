// libpng writes the chunks. Bands of the picture are deflated in parallel, each ending on a byte
// boundary, so that they join into one stream.
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>

#include "core/owned.h"
#include "core/parallel.h"
#include "core/text.h"
#include "io/png/png.h"

namespace evenlight {
namespace {

constexpr int kBandBytes = 1 << 19;

struct Writer {
  png_structp png = png_create_write_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp /*png*/, const char* message) {
        unsupported(std::string("PNG cannot hold this picture: ") + message);
      },
      [](png_structp /*png*/, const char* /*warning*/) {});
  png_infop info = png_create_info_struct(png);

  explicit Writer(Output& file) {
    png_set_write_fn(
        png, &file,
        [](png_structp png, png_bytep bytes, std::size_t size) {
          static_cast<Output*>(png_get_io_ptr(png))->write({bytes, size});
        },
        [](png_structp /*png*/) {});
  }
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() { png_destroy_write_struct(&png, &info); }

  void chunk(const std::string& name, ByteSpan data) const {
    png_write_chunk(png, bytes_of(name).data(), data.data(), data.size());
  }
};

std::string hexadecimal_profile(const std::string& name, ByteSpan bytes) {
  std::string text = "\n" + name + "\n" + std::to_string(bytes.size());
  constexpr std::size_t kLine = 36;
  for (std::size_t at = 0; at < bytes.size(); at += kLine)
    text += '\n' + lower_case(hexadecimal(bytes.subspan(at, std::min(kLine, bytes.size() - at))));
  return text + '\n';
}

void write_header(const Writer& writer, const Document& document) {
  const auto& [png, info] = writer;
  const Page& page = document.pages.front();
  const Image& image = page.image;
  const Metadata& metadata = document.metadata;
  const auto& details = document.details_or_default<PngDetails>();
  png_set_user_limits(png, kMaxPixels, kMaxPixels);
  png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  png_set_benign_errors(png, 1);
  png_set_IHDR(
      png, info, image.width, image.height, 8 * size_of(image.sample),
      (image.colours() == 3 ? PNG_COLOR_MASK_COLOR : 0) | (image.has_alpha() ? PNG_COLOR_MASK_ALPHA : 0),
      PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  const bool has_icc = !page.icc.empty() && !page.icc_is_implied;
  if (has_icc)
    png_set_iCCP(png, info, "ICC profile", 0, page.icc.data(), static_cast<png_uint_32>(page.icc.size()));
  if (page.dots_per_inch[0] > 0) {
    const auto per_metre = [&](int i) {
      return static_cast<png_uint_32>(std::lround(std::min(page.dots_per_inch[i] / kMetresPerInch, 1e9)));
    };
    png_set_pHYs(png, info, per_metre(0), per_metre(1), PNG_RESOLUTION_METER);
  }
  std::vector<PngText> texts = details.texts;
  if (!metadata.xmp.empty())
    texts.push_back({PNG_ITXT_COMPRESSION_NONE, kPngXmpKey, std::string(text_of(metadata.xmp)), "", ""});
  if (!metadata.photoshop.empty()) {
    texts.push_back({PNG_TEXT_COMPRESSION_zTXt, std::string(kPngProfileKey) + "iptc",
                     hexadecimal_profile("iptc", metadata.photoshop), "", ""});
  }
  for (PngText& text : texts) {
    const png_text entry{text.compression,     text.key.data(),           text.text.data(), 0, 0,
                         text.language.data(), text.translated_key.data()};
    png_set_text(png, info, &entry, 1);
  }
  png_write_info(png, info);
  for (const PngChunk& chunk : details.colour_chunks) {
    if (page.icc == details.icc) writer.chunk(chunk.name, chunk.data);
  }
  for (const PngChunk& chunk : details.chunks) writer.chunk(chunk.name, chunk.data);
  if (!metadata.exif.empty()) writer.chunk("eXIf", metadata.exif);
}

// Paeth's predictor suits photos. It works on bytes, so their order can be put right afterwards.
void filter_row(const std::uint8_t* __restrict row, const std::uint8_t* __restrict above, std::ptrdiff_t size,
                std::ptrdiff_t step, std::uint8_t* __restrict out) {
  for (std::ptrdiff_t i = 0; i < step; ++i) out[i] = row[i] - above[i];
  for (std::ptrdiff_t i = step; i < size; ++i) {
    const std::int16_t left = row[i - step];
    const std::int16_t up = above[i];
    const std::int16_t corner = above[i - step];
    const auto distance = [](int v) {
      return std::max(static_cast<std::int16_t>(v), static_cast<std::int16_t>(-v));
    };
    const std::int16_t to_left = distance(up - corner);
    const std::int16_t to_up = distance(left - corner);
    const std::int16_t to_corner = distance(left + up - 2 * corner);
    const std::int16_t other = to_up <= to_corner ? up : corner;
    out[i] = row[i] - (to_left <= std::min(to_up, to_corner) ? left : other);
  }
}

Bytes filtered(const Image& image, int top, int height) {
  const std::ptrdiff_t size = image.row_bytes();
  const Bytes zeros(top == 0 ? size : 0);
  Bytes band((size + 1) * height);
  for (int y = top; y < top + height; ++y) {
    std::uint8_t* out = &band[(y - top) * (size + 1)];
    *out++ = PNG_FILTER_VALUE_PAETH;
    filter_row(image.row(y), y == 0 ? zeros.data() : image.row(y - 1), size, image.pixel_bytes(), out);
    for (std::ptrdiff_t i = 0; i < size && image.sample == Sample::kU16; i += 2)
      std::swap(out[i], out[i + 1]);
  }
  return band;
}

// Filtered photos hold few repeats, so looking only for runs compresses as well and much faster.
Bytes deflated(Bytes& data, bool is_last) {
  z_stream stream{};
  if (deflateInit2(&stream, 6, Z_DEFLATED, -MAX_WBITS, 9, Z_RLE) != Z_OK) throw std::bad_alloc();
  const Owned<z_stream, deflateEnd> guard(&stream);
  Bytes out(deflateBound(&stream, data.size()) + 16);
  stream.next_in = data.data();
  stream.avail_in = static_cast<uInt>(data.size());
  stream.next_out = out.data();
  stream.avail_out = static_cast<uInt>(out.size());
  deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
  out.resize(stream.total_out);
  return out;
}

}  // namespace

void write_png(const Document& document, const SaveOptions& /*options*/, Output& file) {
  const Writer writer(file);
  write_header(writer, document);
  const Image& image = document.pages.front().image;
  const int band_rows = static_cast<int>(kBandBytes / image.row_bytes()) + 1;
  const int bands = pieces_of(image.height, band_rows);
  std::vector<std::pair<uLong, z_off_t>> sums(bands);  // each band's checksum and length
  uLong sum = adler32(0, nullptr, 0);
  writer.chunk("IDAT", Bytes{0x78, 0x5E});  // zlib's header: a window of 32 KB
  parallel_in_order(
      bands,
      [&](int band) {
        Bytes data = filtered(image, band * band_rows, std::min(band_rows, image.height - band * band_rows));
        sums[band] = {adler32_z(1, data.data(), data.size()), data.size()};
        return deflated(data, band + 1 == bands);
      },
      [&](int band, const Bytes& bytes) {
        sum = adler32_combine(sum, sums[band].first, sums[band].second);
        writer.chunk("IDAT", bytes);
      });
  Bytes end;
  append_number(end, 4, sum);
  writer.chunk("IDAT", end);
  if (document.stamp) writer.chunk("evLT", bytes_of(sealed(*document.stamp, file)));
  writer.chunk("IEND", {});
}

}  // namespace evenlight
