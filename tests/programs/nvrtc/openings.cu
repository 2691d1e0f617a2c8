// flags: -lnvrtc
// Sources that open with the same headers, which are precompiled from the second on.
#include <nvrtc.h>
#include <stdlib.h>
#include <filesystem>
#include <fstream>
#include <string>
#include "../dialect/expect.h"

std::string folder;

void write(const std::string& name, const char* text) { std::ofstream(folder + "/" + name) << text; }

// The log and the PTX. Each source differs, so that none comes from the cache of results.
std::string compile(const std::string& source) {
  static int count;
  const std::string text = source + "\n// " + std::to_string(count++), search = "-I" + folder;
  const char* options[] = {search.c_str(), "-default-device"};
  nvrtcProgram program;
  nvrtcCreateProgram(&program, text.c_str(), "k.cu", 0, nullptr, nullptr);
  nvrtcCompileProgram(program, 2, options);
  size_t log_size = 0, ptx_size = 0;
  nvrtcGetProgramLogSize(program, &log_size);
  nvrtcGetPTXSize(program, &ptx_size);
  std::string result(log_size + ptx_size, 0);
  nvrtcGetProgramLog(program, &result[0]);
  nvrtcGetPTX(program, &result[log_size]);
  nvrtcDestroyProgram(&program);
  return result;
}

bool always_gives(const std::string& source, const char* piece) {
  for (int time = 0; time < 3; ++time)
    if (compile(source).find(piece) == std::string::npos) return false;
  return true;
}

int main() {
  folder = std::filesystem::temp_directory_path() / "openings é XXXXXX";
  EXPECT(mkdtemp(&folder[0]));
  const std::string opening = "#include <unguarded.h>\n\n  #include \"once.h\"\n";
  const std::string sum = opening + "#include <once.h>\n"
                                    "__device__ int sum = value() + __LINE__ * 10 + __COUNTER__ - first;";
  write("unguarded.h", "constexpr int first = __COUNTER__;");
  write("once.h", "#pragma once\nconstexpr int value() { return 100; }");
  EXPECT(always_gives(sum, "sum = 151;"));
  EXPECT(compile(opening + "oops").find("k.cu:4:") == 0);

  write("once.h", "#pragma once\nconstexpr int value() { return 200; }");
  EXPECT(always_gives(sum, "sum = 251;"));

  write("once.h", "#pragma once\n#warning mind this\nconstexpr int value() { return 300; }");
  EXPECT(always_gives(sum, "mind this"));
  std::filesystem::remove_all(folder);
  return failures;
}
