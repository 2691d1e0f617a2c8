; Every program's modules are linked into this one. It defines the intrinsics of NVVM IR that LLVM
; has only in other forms. A mode need not be a constant until the caller has been inlined.
target triple = "nvptx64-nvidia-cuda"

define linkonce_odr { i32, i1 } @__anywarp_nvvm.shfl.sync.i32(i32 %mask, i32 %mode, i32 %value, i32 %lane, i32 %clamp) alwaysinline convergent {
  switch i32 %mode, label %index [ i32 1, label %up
                                   i32 2, label %down
                                   i32 3, label %butterfly ]
index:
  %a = call { i32, i1 } @llvm.nvvm.shfl.sync.idx.i32p(i32 %mask, i32 %value, i32 %lane, i32 %clamp)
  ret { i32, i1 } %a
up:
  %b = call { i32, i1 } @llvm.nvvm.shfl.sync.up.i32p(i32 %mask, i32 %value, i32 %lane, i32 %clamp)
  ret { i32, i1 } %b
down:
  %c = call { i32, i1 } @llvm.nvvm.shfl.sync.down.i32p(i32 %mask, i32 %value, i32 %lane, i32 %clamp)
  ret { i32, i1 } %c
butterfly:
  %d = call { i32, i1 } @llvm.nvvm.shfl.sync.bfly.i32p(i32 %mask, i32 %value, i32 %lane, i32 %clamp)
  ret { i32, i1 } %d
}

; A ballot gives the number, and the other modes the truth value.
define linkonce_odr { i32, i1 } @__anywarp_nvvm.vote.sync(i32 %mask, i32 %mode, i1 %vote) alwaysinline convergent {
  switch i32 %mode, label %all [ i32 1, label %any
                                 i32 2, label %equal
                                 i32 3, label %ballot ]
all:
  %a = call i1 @llvm.nvvm.vote.all.sync(i32 %mask, i1 %vote)
  br label %decided
any:
  %b = call i1 @llvm.nvvm.vote.any.sync(i32 %mask, i1 %vote)
  br label %decided
equal:
  %c = call i1 @llvm.nvvm.vote.uni.sync(i32 %mask, i1 %vote)
  br label %decided
decided:
  %truth = phi i1 [ %a, %all ], [ %b, %any ], [ %c, %equal ]
  %outcome = insertvalue { i32, i1 } zeroinitializer, i1 %truth, 1
  ret { i32, i1 } %outcome
ballot:
  %bits = call i32 @llvm.nvvm.vote.ballot.sync(i32 %mask, i1 %vote)
  %count = insertvalue { i32, i1 } zeroinitializer, i32 %bits, 0
  ret { i32, i1 } %count
}

define linkonce_odr { i32, i1 } @__anywarp_nvvm.match.all.sync.i32(i32 %mask, i32 %value) alwaysinline convergent {
  %a = call { i32, i1 } @llvm.nvvm.match.all.sync.i32p(i32 %mask, i32 %value)
  ret { i32, i1 } %a
}

define linkonce_odr { i32, i1 } @__anywarp_nvvm.match.all.sync.i64(i32 %mask, i64 %value) alwaysinline convergent {
  %a = call { i32, i1 } @llvm.nvvm.match.all.sync.i64p(i32 %mask, i64 %value)
  ret { i32, i1 } %a
}

; The widest fence serves every level.
define linkonce_odr void @__anywarp_nvvm.membar(i32 %level) alwaysinline convergent {
  call void @llvm.nvvm.membar.sys()
  ret void
}

declare { i32, i1 } @llvm.nvvm.shfl.sync.idx.i32p(i32, i32, i32, i32)
declare { i32, i1 } @llvm.nvvm.shfl.sync.up.i32p(i32, i32, i32, i32)
declare { i32, i1 } @llvm.nvvm.shfl.sync.down.i32p(i32, i32, i32, i32)
declare { i32, i1 } @llvm.nvvm.shfl.sync.bfly.i32p(i32, i32, i32, i32)
declare i1 @llvm.nvvm.vote.all.sync(i32, i1)
declare i1 @llvm.nvvm.vote.any.sync(i32, i1)
declare i1 @llvm.nvvm.vote.uni.sync(i32, i1)
declare i32 @llvm.nvvm.vote.ballot.sync(i32, i1)
declare { i32, i1 } @llvm.nvvm.match.all.sync.i32p(i32, i32)
declare { i32, i1 } @llvm.nvvm.match.all.sync.i64p(i32, i64)
declare void @llvm.nvvm.membar.sys()
