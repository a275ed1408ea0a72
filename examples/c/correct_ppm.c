/* Corrects pixels that the program owns: an 8-bit binary PPM with no comments.
 *
 *   cc -std=c23 correct_ppm.c -o correct_ppm $(pkg-config --cflags --libs evenlight)
 *   ./correct_ppm [NAME VALUE]... < room.ppm > fixed.ppm */
#include <evenlight/evenlight_c.h>
#include <stdio.h>
#include <stdlib.h>

static void require(bool condition, const char* complaint) {
  if (condition) return;
  fprintf(stderr, "correct_ppm: %s\n", complaint);
  exit(EXIT_FAILURE);
}

static void check(evenlight_status status) { require(status == EVENLIGHT_OK, evenlight_last_error()); }

int main(int argc, char** argv) {
  evenlight_corrector* corrector = nullptr;
  check(evenlight_corrector_new(argc > 1 ? (const char* const*)argv + 1 : nullptr, &corrector));

  int width = 0;
  int height = 0;
  int white = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the widths rule out an overflow
  require(scanf("P6 %6d %6d %6d%*c", &width, &height, &white) == 3 && width > 0 && height > 0 && white == 255,
          "the input is not an 8-bit binary PPM");
  const size_t size = (size_t)3 * width * height;
  unsigned char* pixels = malloc(size);
  require(pixels != nullptr && fread(pixels, 1, size, stdin) == size, "the pixels could not be read");

  const evenlight_image image = {.data = pixels, .width = width, .height = height, .channels = 3};
  check(evenlight_correct(corrector, &image, pixels, 0));

  printf("P6\n%d %d\n255\n", width, height);
  require(fwrite(pixels, 1, size, stdout) == size && fflush(stdout) == 0, "the pixels could not be written");
  free(pixels);
  evenlight_corrector_free(corrector);
  return EXIT_SUCCESS;
}
