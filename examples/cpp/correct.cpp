// correct INPUT OUTPUT
#include <evenlight/evenlight.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  try {
    const evenlight::Estimator estimator;
    evenlight::Photo photo = evenlight::Photo::open(argv[1]);
    const evenlight::Light light = estimator.estimate(photo.image());
    std::cout << evenlight::summarise(light, photo.image()).overall.kelvin << " K\n";
    photo.apply(light);
    photo.save(argv[2]);
  } catch (const evenlight::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
