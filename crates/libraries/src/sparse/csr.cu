// C = alpha A B + beta C, where A is in CSR form. A and B hold In, and C holds Out.
struct Csr {
  Index rows, first;
  const Offset* offsets;
  const Column* columns;
  const In* values;
};

// A thread for each element of C.
KERNEL multiply(Csr a, Index n, Matrix<In> b, Matrix<Out> c, Blend blend) {
  if (item() >= a.rows * n)
    return;
  Index i = item() % a.rows, j = item() / a.rows;
  T sum = T(0);
  for (Index at = a.offsets[i] - a.first; at < a.offsets[i + 1] - a.first; at++)
    sum = sum + T(a.values[at]) * b(a.columns[at] - a.first, j);
  blend.store(c.place(i, j), sum);
}

// C += alpha A' B, where Out is T, with a thread for each element of B.
KERNEL add_transposed(Csr a, Index n, Matrix<In> b, Matrix<T> c, Scalar alpha, Word conjugates) {
  if (item() >= a.rows * n)
    return;
  Index i = item() % a.rows, j = item() / a.rows;
  T factor = scaled(alpha.as<T>(), b(i, j));
  for (Index at = a.offsets[i] - a.first; at < a.offsets[i + 1] - a.first; at++) {
    T term = factor * (conjugates ? conjugate(T(a.values[at])) : T(a.values[at]));
    auto* parts = (Parts<T>::Real*)&c.place(a.columns[at] - a.first, j);
    atomicAdd(parts, real(term));
    if (sizeof(T) != sizeof(*parts))
      atomicAdd(parts + 1, imaginary(term));
  }
}
