import pytest
import torch
import triton
import triton.language as tl
from torch.testing import assert_close


@triton.jit
def add(x, y, out, count, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = at < count
    tl.store(out + at, tl.load(x + at, inside) + tl.load(y + at, inside), inside)


@triton.jit
def softmax(x, out, width, BLOCK: tl.constexpr):
    columns = tl.arange(0, BLOCK)
    at, inside = tl.program_id(0) * width + columns, columns < width
    row = tl.load(x + at, inside, other=-float("inf"))
    powers = tl.exp(row - tl.max(row))
    tl.store(out + at, powers / tl.sum(powers), inside)


@triton.jit
def layer_norm(x, weight, bias, out, width, BLOCK: tl.constexpr):
    columns = tl.arange(0, BLOCK)
    at, inside = tl.program_id(0) * width + columns, columns < width
    row = tl.load(x + at, inside, other=0)
    centred = tl.where(inside, row - tl.sum(row) / width, 0)
    scaled = centred * tl.rsqrt(tl.sum(centred * centred) / width + 1e-5)
    result = scaled * tl.load(weight + columns, inside) + tl.load(bias + columns, inside)
    tl.store(out + at, result, inside)


@triton.jit
def matmul(a, b, out, M, N, K, TILE: tl.constexpr, PRECISION: tl.constexpr):
    steps = tl.arange(0, TILE)
    rows = (tl.program_id(0) * TILE + steps)[:, None]
    columns = (tl.program_id(1) * TILE + steps)[None, :]
    total = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, K, TILE):
        k = start + steps
        left = tl.load(a + rows * K + k[None, :], (rows < M) & (k[None, :] < K), other=0)
        right = tl.load(b + k[:, None] * N + columns, (k[:, None] < K) & (columns < N), other=0)
        total = tl.dot(left, right, total, input_precision=PRECISION)
    tl.store(out + rows * N + columns, total, (rows < M) & (columns < N))


@triton.jit
def causal_attention(q, k, v, out, length, scale, WIDTH: tl.constexpr, TILE: tl.constexpr):
    features = tl.program_id(1) * length * WIDTH + tl.arange(0, WIDTH)[None, :]
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)
    queries = tl.load(q + features + rows[:, None] * WIDTH)
    largest = tl.full((TILE,), -float("inf"), tl.float32)
    weight = tl.zeros((TILE,), tl.float32)
    total = tl.zeros((TILE, WIDTH), tl.float32)
    for start in range(0, (tl.program_id(0) + 1) * TILE, TILE):
        columns = start + tl.arange(0, TILE)
        at = features + columns[:, None] * WIDTH
        scores = tl.dot(queries, tl.trans(tl.load(k + at))) * scale
        scores = tl.where(rows[:, None] >= columns[None, :], scores, -float("inf"))
        now_largest = tl.maximum(largest, tl.max(scores, 1))
        powers, decay = tl.exp(scores - now_largest[:, None]), tl.exp(largest - now_largest)
        weight = weight * decay + tl.sum(powers, 1)
        total = tl.dot(powers.to(tl.float16), tl.load(v + at), total * decay[:, None])
        largest = now_largest
    tl.store(out + features + rows[:, None] * WIDTH, total / weight[:, None])


def randoms(*shapes, dtype=torch.float32):
    torch.manual_seed(0)
    return [torch.randn(shape).to("cuda", dtype) for shape in shapes]


def test_vector_add():
    x, y, out = randoms(3001, 3001, 3001)
    add[(3,)](x * 2, y, out, 3001, 1024)
    assert_close(out.cpu(), x.cpu() * 2 + y.cpu())


def test_softmax():
    x, out = randoms((7, 781), (7, 781))
    softmax[(7,)](x, out, 781, 1024)
    assert_close(out.cpu(), x.cpu().softmax(1))


def test_layer_norm():
    x, out, weight, bias = randoms((7, 300), (7, 300), 300, 300)
    layer_norm[(7,)](x, weight, bias, out, 300, 512)
    assert_close(out.cpu(), torch.layer_norm(x.cpu(), [300], weight.cpu(), bias.cpu()))


@pytest.mark.parametrize(
    ("dtype", "precision", "tolerance"),
    [
        (torch.float32, "ieee", 1e-4),
        (torch.float32, "tf32", 5e-2),
        (torch.float16, "tf32", 1e-4),
        (torch.bfloat16, "tf32", 1e-4),
    ],
)
def test_matmul(dtype, precision, tolerance):
    a, b = randoms((70, 112), (112, 48), dtype=dtype)
    out = torch.empty(70, 48, device="cuda")
    matmul[(3, 2)](a, b, out, 70, 48, 112, 32, precision)
    assert_close(out.cpu(), a.cpu().float() @ b.cpu().float(), atol=tolerance, rtol=0)


def test_attention():
    q, k, v, out = randoms(*[(2, 96, 32)] * 4, dtype=torch.float16)
    causal_attention[(3, 2)](q, k, v, out, 96, 32**-0.5, 32, 32)
    inputs = (it.cpu().float() for it in (q, k, v))
    expected = torch.nn.functional.scaled_dot_product_attention(*inputs, is_causal=True)
    assert_close(out.cpu().float(), expected, atol=3e-3, rtol=0)


def test_autotuning():
    choices = [triton.Config({"BLOCK": size}) for size in (128, 256)]
    x, out = randoms(1000, 1000)
    tuned = triton.autotune(choices, key=["count"])(add)
    tuned[lambda it: (triton.cdiv(1000, it["BLOCK"]),)](x, x, out, 1000)
    assert_close(out.cpu(), x.cpu() * 2)


def test_what_torch_compile_writes(monkeypatch):
    def layer(x):
        return (x.sin() + 1).softmax(1) @ x

    monkeypatch.setenv("TORCHINDUCTOR_COMPILE_THREADS", "1")
    x = randoms((16, 16))[0].requires_grad_()
    results = [it(x) for it in (torch.compile(layer, fullgraph=True), layer)]
    assert_close(*results)
    assert_close(*(torch.autograd.grad(it.square().sum(), x) for it in results))
