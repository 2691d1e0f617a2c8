// Turns images into the matrices that make a convolution a product, and back. Such a matrix has a
// row for each weight of a filter, in the filter's own order, and a column for each place of the
// output. There is one for each image and group, stored by rows.
struct Unfolding {
  Tensor image, filter;
  Window window;
  Point output;
  Word is_flipped;

  INLINE Index places() const { return output.at[2] * output.at[3] * output.at[4]; }

  // Where the row of a channel and tap starts.
  INLINE Index row(Index number, Index channel, Point tap) const {
    Index channels = filter.size.at[1], taps = window.taps().volume();
    for (int a = 0; a < 3 && is_flipped; a++)
      tap.at[a + 2] = window.size[a] - 1 - tap.at[a + 2];
    tap.at[1] = channel % channels;
    return ((number * image.size.at[1] + channel - tap.at[1]) * taps + filter.offset(tap)) *
           places();
  }
};

// A thread for each channel of each place.
KERNEL unfold(Unfolding u, In* matrices) {
  Point size = u.output, taps = u.window.taps();
  size.at[0] = u.image.size.at[0], size.at[1] = u.image.size.at[1];
  if (item() >= size.volume())
    return;
  Point place = size.point(item());
  for (Index number = 0; number < taps.volume(); number++) {
    Point tap = taps.point(number), p = place;
    T value = u.window.to_input(p, tap, u.image.size) ? u.image(p) : T(0);
    matrices[u.row(place.at[0], place.at[1], tap) + item() % u.places()] = In(value);
  }
}

// A thread for each element of the images, which sums all that came from it.
KERNEL fold(Unfolding u, const T* matrices, Blend blend) {
  if (item() >= u.image.size.volume())
    return;
  Point own = u.image.size.point(item()), taps = u.window.taps();
  T sum = 0;
  for (Index number = 0; number < taps.volume(); number++) {
    Point tap = taps.point(number), p = own;
    if (u.window.to_output(p, tap, u.output))
      sum += matrices[u.row(own.at[0], own.at[1], tap) +
                      (p.at[2] * u.output.at[3] + p.at[3]) * u.output.at[4] + p.at[4]];
  }
  blend.store(u.image[own], sum);
}
