from pathlib import Path

import nbclient
import nbformat
import pytest

EXAMPLE = Path(__file__).parents[3] / "examples/notebook.ipynb"
ACTIVATE = "import anywarp; anywarp.activate()"
HELLO = """#include <cstdio>
__global__ void say() { printf("%d\\n", 6 * 7); }
int main() { say<<<1, 1>>>(); cudaDeviceSynchronize(); }
"""


def outputs(notebook, environment):
    """The text or HTML that each code cell shows."""
    nbclient.NotebookClient(notebook, timeout=300).execute(env=environment)
    cells = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    return ["".join(it.get("text") or it.data["text/html"] for it in cell) for cell in cells]


def of_cells(*sources):
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(it) for it in sources])


def test_the_example_runs(bare):
    _, numba, hello, check, profile = outputs(nbformat.read(EXAMPLE, as_version=4), bare)
    assert numba == "[ 0  1  4  9 16 25]\n"
    assert sorted(hello.splitlines()) == ["hello from block 0", "hello from block 1"]
    assert " cell.cu:3" in check and "values[threadIdx.x] = 1" in check
    assert "<iframe" in profile and "transpose" in profile.partition("<iframe")[2]
    assert "about:srcdoc" in profile


def test_the_magic_passes_flags_and_arguments(bare):
    source = '#include <cstdio>\nint main(int, char** words) { printf("%d %s", N, words[1]); }'
    notebook = of_cells("%load_ext anywarp", f"%%cuda -DN=3 -- --check\n{source}")
    assert outputs(notebook, bare)[1] == "3 --check"


def test_the_magic_builds_the_cell_with_another_source(bare, tmp_path):
    helper = tmp_path / "helper.cu"
    helper.write_text("int answer() { return 42; }")
    source = '#include <cstdio>\nint answer();\nint main() { printf("%d", answer()); }'
    notebook = of_cells("%load_ext anywarp", f"%%cuda {helper}\n{source}")
    assert outputs(notebook, bare)[1] == "42"


def test_a_cell_that_does_not_build_stops_the_notebook(bare):
    notebook = of_cells(ACTIVATE, "%%cuda\nint main() { missing(); }")
    with pytest.raises(nbclient.exceptions.CellExecutionError, match="cell.cu:2"):
        outputs(notebook, bare)


def test_nvcc4jupyter(bare):
    notebook = of_cells(ACTIVATE, "%load_ext nvcc4jupyter", f"%%cuda\n{HELLO}")
    assert outputs(notebook, bare)[2].strip() == "42"
