// Local response normalisation: each element is divided by a power of the energy of nearby
// channels.
struct Response {
  Index behind, ahead;
  Factor scale, power, least;
  Tensor x;

  template <class Term> INLINE T sum(Point p, int before, int after, Term term) const {
    T all = 0;
    int last = min(p.at[1] + after, x.size.at[1] - 1);
    for (p.at[1] = max(p.at[1] - before, 0); p.at[1] <= last; p.at[1]++)
      all += term(p);
    return all;
  }
  INLINE T energy(Point p) const {
    return least + scale * sum(p, behind, ahead, [&](Point q) { return x(q) * x(q); });
  }
};

KERNEL respond(Response r, Mix mix, Tensor y) {
  EACH_POINT(p, y);
  mix.store(y[p], r.x(p) * pow(r.energy(p), -T(r.power)));
}

KERNEL respond_backward(Response r, Mix mix, Tensor y, Tensor dy, Tensor dx) {
  EACH_POINT(p, dx);
  T others = r.sum(p, r.ahead, r.behind, [&](Point q) { return dy(q) * y(q) / r.energy(q); });
  mix.store(dx[p],
            dy(p) * pow(r.energy(p), -T(r.power)) - 2 * T(r.scale) * r.power * r.x(p) * others);
}
