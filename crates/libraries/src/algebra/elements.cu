// Sums and products of matrices with a thread for each element.

// Numbers the elements of the results, in the order of D's memory.
INLINE bool locate(const Operands& o, Index& batch, Index& i, Index& j) {
  bool is_by_rows = o.d.strides[1] == 1 && o.d.strides[0] != 1;
  Index length = is_by_rows ? o.n : o.m, lines = is_by_rows ? o.m : o.n, at = item(), line = 0;
  batch = 0;
  if (lines * o.count > 1) {
    line = at / length, at -= line * length;
    batch = line / lines, line -= batch * lines;
  }
  i = is_by_rows ? line : at, j = is_by_rows ? at : line;
  return at < length && batch < o.count && o.d.stores(i, j);
}

// D = alpha A + beta C, where A is first multiplied element by element with B if there is one.
KERNEL combine(Operands o) {
  Index batch, i, j;
  if (!locate(o, batch, i, j))
    return;
  T value = o.alpha.as<T>() == T(0) ? T(0) : o.a[batch](i, j);
  o.finish(batch, i, j, o.b.base ? value * o.b[batch](i, j) : value);
}

// D = A, where both fill their memory in the same order.
KERNEL convert(const In* from, Out* to, Index count) {
  if (item() < count)
    to[item()] = Out(T(from[item()]));
}

// Finishes a product whose sums were cut into k parts, each a matrix of A.
KERNEL join(Operands o) {
  Index batch, i, j;
  if (!locate(o, batch, i, j))
    return;
  const In* parts = (const In*)o.a.base + batch * o.k * o.a.step + j * o.m + i;
  T sum = T(0);
  for (int part = 0; part < int(o.k); part++)
    sum = sum + T(parts[part * o.a.step]);
  o.finish(batch, i, j, sum);
}

KERNEL by_threads(Operands o) {
  Index batch, i, j;
  if (!locate(o, batch, i, j))
    return;
  T sum = T(0);
  if (o.k > 0) {
    Matrix<In> a = o.a[batch], b = o.b[batch];
    Index start = 0, end = o.k;
    if (STRUCTURED) {
      bool is_mirrored = a.flags & a.MIRRORED;
      Index widest = max(a.band[0], a.band[1]);
      start = i - min(i, is_mirrored ? widest : a.band[0]);
      end = min(end, i + 1 + min(end, is_mirrored ? widest : a.band[1]));
    }
    for (Index l = start; l < end; l++)
      sum = sum + a(i, l) * b(l, j);
  }
  o.finish(batch, i, j, sum);
}
