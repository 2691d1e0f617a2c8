// Triangular systems and LU factors, of T.

// B = inverse(A) B, with a thread for each column of B.
KERNEL substitute(Index m, Index n, Index count, Matrix<T> all_a, Matrix<T> all_b) {
  if (item() >= n * count)
    return;
  Index j = item() % n;
  Matrix<T> a = all_a[item() / n], b = all_b[item() / n];
  bool is_lower = a.band[1] == 0;
  for (Index done = 0; done < m; done++) {
    Index i = is_lower ? done : m - 1 - done, known = min(done, a.band[0] | a.band[1]);
    T rest = b.place(i, j);
    for (Index back = known; back > 0; back--) {
      Index l = is_lower ? i - back : i + back;
      rest = rest - a(i, l) * b.place(l, j);
    }
    b.place(i, j) = a.flags & a.UNIT_DIAGONAL ? rest : rest / a(i, i);
  }
}

struct Pivot {
  Parts<T>::Real size;
  int row;
};

// A block of 64 threads factors each matrix. Rows are exchanged only if there are `pivots`.
KERNEL factor(Index n, Matrix<T> all, int* pivots, int* infos) {
  Matrix<T> a = all[blockIdx.x];
  int info = 0;
  for (int k = 0; k < n; k++) {
    if (pivots) {
      Pivot best{-1, k};
      for (int i = k + threadIdx.x; i < n; i += 64)
        if (taxicab(a.place(i, k)) > best.size)
          best = {taxicab(a.place(i, k)), i};
      best = over_block<64>(best, [](Pivot p, Pivot q) {
        return q.size > p.size || (q.size == p.size && q.row < p.row) ? q : p;
      });
      if (threadIdx.x == 0)
        pivots[blockIdx.x * n + k] = best.row + 1;
      for (int j = threadIdx.x; j < n; j += 64) {
        T held = a.place(k, j);
        a.place(k, j) = a.place(best.row, j);
        a.place(best.row, j) = held;
      }
      __syncthreads();
    }
    T pivot = a.place(k, k);
    if (pivot == T(0) && info == 0)
      info = k + 1;
    for (int i = k + 1 + threadIdx.x; i < n && !(pivot == T(0)); i += 64) {
      T ratio = a.place(i, k) = a.place(i, k) / pivot;
      for (int j = k + 1; j < n; j++)
        a.place(i, j) = a.place(i, j) - ratio * a.place(k, j);
    }
    __syncthreads();
  }
  if (threadIdx.x == 0)
    infos[blockIdx.x] = info;
}

// Repeats or undoes the exchanges of rows, with a thread for each column.
KERNEL permute(Index m, Index n, Index count, Matrix<T> all, const int* pivots, Word is_undoing) {
  if (item() >= n * count)
    return;
  Index batch = item() / n, j = item() % n;
  Matrix<T> b = all[batch];
  for (Index done = 0; done < m; done++) {
    Index i = is_undoing ? m - 1 - done : done, other = pivots[batch * m + i] - 1;
    T held = b.place(i, j);
    b.place(i, j) = b.place(other, j);
    b.place(other, j) = held;
  }
}

KERNEL find_zero_pivots(Index n, Index count, Matrix<T> all, int* infos) {
  if (item() >= count)
    return;
  int info = 0;
  for (int k = n; k > 0; k--)
    if (all[item()].place(k - 1, k - 1) == T(0))
      info = k;
  infos[item()] = info;
}
