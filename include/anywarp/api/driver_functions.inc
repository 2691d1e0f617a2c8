/* The driver API's functions. Declarations, pointer types, exported symbols and the answers of
 * cuGetProcAddress all come from this table. A row is
 *
 *     ANYWARP_FUNCTION(name, suffix of this variant, CUDA version that brought it, (parameters))
 *
 * and the _PTSZ and _PTDS forms have a twin with that ending for per-thread default streams. */

/* Errors and logs */

ANYWARP_FUNCTION(cuGetErrorName, , 6000, (CUresult error, const char** pStr))
ANYWARP_FUNCTION(cuGetErrorString, , 6000, (CUresult error, const char** pStr))
ANYWARP_FUNCTION(cuLogsCurrent, , 12090, (CUlogIterator* iterator_out, unsigned int flags))
ANYWARP_FUNCTION(cuLogsDumpToFile, , 12090, (CUlogIterator* iterator, const char* pathToFile,
    unsigned int flags))
ANYWARP_FUNCTION(cuLogsDumpToMemory, , 12090, (CUlogIterator* iterator, char* buffer, size_t* size,
    unsigned int flags))
ANYWARP_FUNCTION(cuLogsRegisterCallback, , 12090, (CUlogsCallback callbackFunc, void* userData,
    CUlogsCallbackHandle* callback_out))
ANYWARP_FUNCTION(cuLogsUnregisterCallback, , 12090, (CUlogsCallbackHandle callback))

/* Devices */

ANYWARP_FUNCTION(cuCoredumpGetAttribute, , 12010, (CUcoredumpSettings attrib, void* value,
    size_t* size))
ANYWARP_FUNCTION(cuCoredumpGetAttributeGlobal, , 12010, (CUcoredumpSettings attrib, void* value,
    size_t* size))
ANYWARP_FUNCTION(cuCoredumpSetAttribute, , 12010, (CUcoredumpSettings attrib, void* value,
    size_t* size))
ANYWARP_FUNCTION(cuCoredumpSetAttributeGlobal, , 12010, (CUcoredumpSettings attrib, void* value,
    size_t* size))
ANYWARP_FUNCTION(cuDevResourceGenerateDesc, , 12040, (CUdevResourceDesc* phDesc,
    CUdevResource* resources, unsigned int nbResources))
ANYWARP_FUNCTION(cuDevSmResourceSplitByCount, , 12040, (CUdevResource* result,
    unsigned int* nbGroups, const CUdevResource* input, CUdevResource* remaining,
    unsigned int useFlags, unsigned int minCount))
ANYWARP_FUNCTION(cuDeviceCanAccessPeer, , 4000, (int* canAccessPeer, CUdevice dev,
    CUdevice peerDev))
ANYWARP_FUNCTION(cuDeviceComputeCapability, , 2000, (int* major, int* minor, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceGet, , 2000, (CUdevice* device, int ordinal))
ANYWARP_FUNCTION(cuDeviceGetAttribute, , 2000, (int* pi, CUdevice_attribute attrib, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceGetByPCIBusId, , 4010, (CUdevice* dev, const char* pciBusId))
ANYWARP_FUNCTION(cuDeviceGetCount, , 2000, (int* count))
ANYWARP_FUNCTION(cuDeviceGetDevResource, , 12040, (CUdevice device, CUdevResource* resource,
    CUdevResourceType type))
ANYWARP_FUNCTION(cuDeviceGetExecAffinitySupport, , 11040, (int* pi, CUexecAffinityType type,
    CUdevice dev))
ANYWARP_FUNCTION(cuDeviceGetHostAtomicCapabilities, , 13000, (unsigned int* capabilities,
    const CUatomicOperation* operations, unsigned int count, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceGetLuid, , 10000, (char* luid, unsigned int* deviceNodeMask, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceGetName, , 2000, (char* name, int len, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceGetP2PAtomicCapabilities, , 13000, (unsigned int* capabilities,
    const CUatomicOperation* operations, unsigned int count, CUdevice srcDevice,
    CUdevice dstDevice))
ANYWARP_FUNCTION(cuDeviceGetP2PAttribute, , 8000, (int* value, CUdevice_P2PAttribute attrib,
    CUdevice srcDevice, CUdevice dstDevice))
ANYWARP_FUNCTION(cuDeviceGetPCIBusId, , 4010, (char* pciBusId, int len, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceGetProperties, , 2000, (CUdevprop* prop, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceGetTexture1DLinearMaxWidth, , 11010, (size_t* maxWidthInElements,
    CUarray_format format, unsigned int numChannels, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceGetUuid, , 9020, (CUuuid* uuid, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceGetUuid, _v2, 11040, (CUuuid* uuid, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceRegisterAsyncNotification, , 12040, (CUdevice device,
    CUasyncCallback callbackFunc, void* userData, CUasyncCallbackHandle* callback))
ANYWARP_FUNCTION(cuDeviceTotalMem, _v2, 3020, (size_t* bytes, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceUnregisterAsyncNotification, , 12040, (CUdevice device,
    CUasyncCallbackHandle callback))
ANYWARP_FUNCTION(cuDriverGetVersion, , 2020, (int* driverVersion))
ANYWARP_FUNCTION(cuGetProcAddress, , 11030, (const char* symbol, void** pfn, int cudaVersion,
    cuuint64_t flags))
ANYWARP_FUNCTION(cuGetProcAddress, _v2, 12000, (const char* symbol, void** pfn, int cudaVersion,
    cuuint64_t flags, CUdriverProcAddressQueryResult* symbolStatus))
ANYWARP_FUNCTION(cuInit, , 2000, (unsigned int Flags))
ANYWARP_FUNCTION(cuProfilerInitialize, , 4000, (const char* configFile, const char* outputFile,
    CUoutput_mode outputMode))
ANYWARP_FUNCTION(cuProfilerStart, , 4000, (void))
ANYWARP_FUNCTION(cuProfilerStop, , 4000, (void))

/* Contexts */

ANYWARP_FUNCTION(cuCtxAttach, , 2000, (CUcontext* pctx, unsigned int flags))
ANYWARP_FUNCTION(cuCtxCreate, _v2, 3020, (CUcontext* pctx, unsigned int flags, CUdevice dev))
ANYWARP_FUNCTION(cuCtxCreate, _v3, 11040, (CUcontext* pctx, CUexecAffinityParam* paramsArray,
    int numParams, unsigned int flags, CUdevice dev))
ANYWARP_FUNCTION(cuCtxCreate, _v4, 12050, (CUcontext* pctx, CUctxCreateParams* ctxCreateParams,
    unsigned int flags, CUdevice dev))
ANYWARP_FUNCTION(cuCtxDestroy, _v2, 4000, (CUcontext ctx))
ANYWARP_FUNCTION(cuCtxDetach, , 2000, (CUcontext ctx))
ANYWARP_FUNCTION(cuCtxDisablePeerAccess, , 4000, (CUcontext peerContext))
ANYWARP_FUNCTION(cuCtxEnablePeerAccess, , 4000, (CUcontext peerContext, unsigned int Flags))
ANYWARP_FUNCTION(cuCtxFromGreenCtx, , 12040, (CUcontext* pContext, CUgreenCtx hCtx))
ANYWARP_FUNCTION(cuCtxGetApiVersion, , 3020, (CUcontext ctx, unsigned int* version))
ANYWARP_FUNCTION(cuCtxGetCacheConfig, , 3020, (CUfunc_cache* pconfig))
ANYWARP_FUNCTION(cuCtxGetCurrent, , 4000, (CUcontext* pctx))
ANYWARP_FUNCTION(cuCtxGetDevResource, , 12040, (CUcontext hCtx, CUdevResource* resource,
    CUdevResourceType type))
ANYWARP_FUNCTION(cuCtxGetDevice, , 2000, (CUdevice* device))
ANYWARP_FUNCTION(cuCtxGetDevice, _v2, 13000, (CUdevice* device, CUcontext ctx))
ANYWARP_FUNCTION(cuCtxGetExecAffinity, , 11040, (CUexecAffinityParam* pExecAffinity,
    CUexecAffinityType type))
ANYWARP_FUNCTION(cuCtxGetFlags, , 7000, (unsigned int* flags))
ANYWARP_FUNCTION(cuCtxGetId, , 12000, (CUcontext ctx, unsigned long long* ctxId))
ANYWARP_FUNCTION(cuCtxGetLimit, , 3010, (size_t* pvalue, CUlimit limit))
ANYWARP_FUNCTION(cuCtxGetSharedMemConfig, , 4020, (CUsharedconfig* pConfig))
ANYWARP_FUNCTION(cuCtxGetStreamPriorityRange, , 5050, (int* leastPriority, int* greatestPriority))
ANYWARP_FUNCTION(cuCtxPopCurrent, _v2, 4000, (CUcontext* pctx))
ANYWARP_FUNCTION(cuCtxPushCurrent, _v2, 4000, (CUcontext ctx))
ANYWARP_FUNCTION(cuCtxRecordEvent, , 12050, (CUcontext hCtx, CUevent hEvent))
ANYWARP_FUNCTION(cuCtxResetPersistingL2Cache, , 11000, (void))
ANYWARP_FUNCTION(cuCtxSetCacheConfig, , 3020, (CUfunc_cache config))
ANYWARP_FUNCTION(cuCtxSetCurrent, , 4000, (CUcontext ctx))
ANYWARP_FUNCTION(cuCtxSetFlags, , 12010, (unsigned int flags))
ANYWARP_FUNCTION(cuCtxSetLimit, , 3010, (CUlimit limit, size_t value))
ANYWARP_FUNCTION(cuCtxSetSharedMemConfig, , 4020, (CUsharedconfig config))
ANYWARP_FUNCTION(cuCtxSynchronize, , 2000, (void))
ANYWARP_FUNCTION(cuCtxSynchronize, _v2, 13000, (CUcontext ctx))
ANYWARP_FUNCTION(cuCtxWaitEvent, , 12050, (CUcontext hCtx, CUevent hEvent))
ANYWARP_FUNCTION(cuDevicePrimaryCtxGetState, , 7000, (CUdevice dev, unsigned int* flags,
    int* active))
ANYWARP_FUNCTION(cuDevicePrimaryCtxRelease, _v2, 11000, (CUdevice dev))
ANYWARP_FUNCTION(cuDevicePrimaryCtxReset, _v2, 11000, (CUdevice dev))
ANYWARP_FUNCTION(cuDevicePrimaryCtxRetain, , 7000, (CUcontext* pctx, CUdevice dev))
ANYWARP_FUNCTION(cuDevicePrimaryCtxSetFlags, _v2, 11000, (CUdevice dev, unsigned int flags))
ANYWARP_FUNCTION(cuGreenCtxCreate, , 12040, (CUgreenCtx* phCtx, CUdevResourceDesc desc,
    CUdevice dev, unsigned int flags))
ANYWARP_FUNCTION(cuGreenCtxDestroy, , 12040, (CUgreenCtx hCtx))
ANYWARP_FUNCTION(cuGreenCtxGetDevResource, , 12040, (CUgreenCtx hCtx, CUdevResource* resource,
    CUdevResourceType type))
ANYWARP_FUNCTION(cuGreenCtxGetId, , 13000, (CUgreenCtx greenCtx, unsigned long long* greenCtxId))
ANYWARP_FUNCTION(cuGreenCtxRecordEvent, , 12040, (CUgreenCtx hCtx, CUevent hEvent))
ANYWARP_FUNCTION(cuGreenCtxStreamCreate, , 12050, (CUstream* phStream, CUgreenCtx greenCtx,
    unsigned int flags, int priority))
ANYWARP_FUNCTION(cuGreenCtxWaitEvent, , 12040, (CUgreenCtx hCtx, CUevent hEvent))

/* Modules and libraries */

ANYWARP_FUNCTION(cuFuncGetModule, , 11000, (CUmodule* hmod, CUfunction hfunc))
ANYWARP_FUNCTION(cuKernelGetLibrary, , 12050, (CUlibrary* pLib, CUkernel kernel))
ANYWARP_FUNCTION(cuLibraryEnumerateKernels, , 12040, (CUkernel* kernels, unsigned int numKernels,
    CUlibrary lib))
ANYWARP_FUNCTION(cuLibraryGetGlobal, , 12000, (CUdeviceptr* dptr, size_t* bytes, CUlibrary library,
    const char* name))
ANYWARP_FUNCTION(cuLibraryGetKernel, , 12000, (CUkernel* pKernel, CUlibrary library,
    const char* name))
ANYWARP_FUNCTION(cuLibraryGetKernelCount, , 12040, (unsigned int* count, CUlibrary lib))
ANYWARP_FUNCTION(cuLibraryGetManaged, , 12000, (CUdeviceptr* dptr, size_t* bytes, CUlibrary library,
    const char* name))
ANYWARP_FUNCTION(cuLibraryGetModule, , 12000, (CUmodule* pMod, CUlibrary library))
ANYWARP_FUNCTION(cuLibraryGetUnifiedFunction, , 12000, (void** fptr, CUlibrary library,
    const char* symbol))
ANYWARP_FUNCTION(cuLibraryLoadData, , 12000, (CUlibrary* library, const void* code,
    CUjit_option* jitOptions, void** jitOptionsValues, unsigned int numJitOptions,
    CUlibraryOption* libraryOptions, void** libraryOptionValues, unsigned int numLibraryOptions))
ANYWARP_FUNCTION(cuLibraryLoadFromFile, , 12000, (CUlibrary* library, const char* fileName,
    CUjit_option* jitOptions, void** jitOptionsValues, unsigned int numJitOptions,
    CUlibraryOption* libraryOptions, void** libraryOptionValues, unsigned int numLibraryOptions))
ANYWARP_FUNCTION(cuLibraryUnload, , 12000, (CUlibrary library))
ANYWARP_FUNCTION(cuLinkAddData, _v2, 6050, (CUlinkState state, CUjitInputType type, void* data,
    size_t size, const char* name, unsigned int numOptions, CUjit_option* options,
    void** optionValues))
ANYWARP_FUNCTION(cuLinkAddFile, _v2, 6050, (CUlinkState state, CUjitInputType type,
    const char* path, unsigned int numOptions, CUjit_option* options, void** optionValues))
ANYWARP_FUNCTION(cuLinkComplete, , 5050, (CUlinkState state, void** cubinOut, size_t* sizeOut))
ANYWARP_FUNCTION(cuLinkCreate, _v2, 6050, (unsigned int numOptions, CUjit_option* options,
    void** optionValues, CUlinkState* stateOut))
ANYWARP_FUNCTION(cuLinkDestroy, , 5050, (CUlinkState state))
ANYWARP_FUNCTION(cuModuleEnumerateFunctions, , 12040, (CUfunction* functions,
    unsigned int numFunctions, CUmodule mod_))
ANYWARP_FUNCTION(cuModuleGetFunction, , 2000, (CUfunction* hfunc, CUmodule hmod, const char* name))
ANYWARP_FUNCTION(cuModuleGetFunctionCount, , 12040, (unsigned int* count, CUmodule mod_))
ANYWARP_FUNCTION(cuModuleGetGlobal, _v2, 3020, (CUdeviceptr* dptr, size_t* bytes, CUmodule hmod,
    const char* name))
ANYWARP_FUNCTION(cuModuleGetLoadingMode, , 11070, (CUmoduleLoadingMode* mode))
ANYWARP_FUNCTION(cuModuleLoad, , 2000, (CUmodule* module, const char* fname))
ANYWARP_FUNCTION(cuModuleLoadData, , 2000, (CUmodule* module, const void* image))
ANYWARP_FUNCTION(cuModuleLoadDataEx, , 2010, (CUmodule* module, const void* image,
    unsigned int numOptions, CUjit_option* options, void** optionValues))
ANYWARP_FUNCTION(cuModuleLoadFatBinary, , 2000, (CUmodule* module, const void* fatCubin))
ANYWARP_FUNCTION(cuModuleUnload, , 2000, (CUmodule hmod))

/* Kernels and launches */

ANYWARP_FUNCTION(cuFuncGetAttribute, , 2020, (int* pi, CUfunction_attribute attrib,
    CUfunction hfunc))
ANYWARP_FUNCTION(cuFuncGetName, , 12030, (const char** name, CUfunction hfunc))
ANYWARP_FUNCTION(cuFuncGetParamInfo, , 12040, (CUfunction func, size_t paramIndex,
    size_t* paramOffset, size_t* paramSize))
ANYWARP_FUNCTION(cuFuncIsLoaded, , 12040, (CUfunctionLoadingState* state, CUfunction function))
ANYWARP_FUNCTION(cuFuncLoad, , 12040, (CUfunction function))
ANYWARP_FUNCTION(cuFuncSetAttribute, , 9000, (CUfunction hfunc, CUfunction_attribute attrib,
    int value))
ANYWARP_FUNCTION(cuFuncSetBlockShape, , 2000, (CUfunction hfunc, int x, int y, int z))
ANYWARP_FUNCTION(cuFuncSetCacheConfig, , 3000, (CUfunction hfunc, CUfunc_cache config))
ANYWARP_FUNCTION(cuFuncSetSharedMemConfig, , 4020, (CUfunction hfunc, CUsharedconfig config))
ANYWARP_FUNCTION(cuFuncSetSharedSize, , 2000, (CUfunction hfunc, unsigned int bytes))
ANYWARP_FUNCTION(cuKernelGetAttribute, , 12000, (int* pi, CUfunction_attribute attrib,
    CUkernel kernel, CUdevice dev))
ANYWARP_FUNCTION(cuKernelGetFunction, , 12000, (CUfunction* pFunc, CUkernel kernel))
ANYWARP_FUNCTION(cuKernelGetName, , 12030, (const char** name, CUkernel hfunc))
ANYWARP_FUNCTION(cuKernelGetParamInfo, , 12040, (CUkernel kernel, size_t paramIndex,
    size_t* paramOffset, size_t* paramSize))
ANYWARP_FUNCTION(cuKernelSetAttribute, , 12000, (CUfunction_attribute attrib, int val,
    CUkernel kernel, CUdevice dev))
ANYWARP_FUNCTION(cuKernelSetCacheConfig, , 12000, (CUkernel kernel, CUfunc_cache config,
    CUdevice dev))
ANYWARP_FUNCTION(cuLaunch, , 2000, (CUfunction f))
ANYWARP_FUNCTION_PTSZ(cuLaunchCooperativeKernel, , 9000, (CUfunction f, unsigned int gridDimX,
    unsigned int gridDimY, unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY,
    unsigned int blockDimZ, unsigned int sharedMemBytes, CUstream hStream, void** kernelParams))
ANYWARP_FUNCTION(cuLaunchCooperativeKernelMultiDevice, , 9000, (
    CUDA_LAUNCH_PARAMS* launchParamsList, unsigned int numDevices, unsigned int flags))
ANYWARP_FUNCTION(cuLaunchGrid, , 2000, (CUfunction f, int grid_width, int grid_height))
ANYWARP_FUNCTION(cuLaunchGridAsync, , 2000, (CUfunction f, int grid_width, int grid_height,
    CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuLaunchKernel, , 4000, (CUfunction f, unsigned int gridDimX,
    unsigned int gridDimY, unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY,
    unsigned int blockDimZ, unsigned int sharedMemBytes, CUstream hStream, void** kernelParams,
    void** extra))
ANYWARP_FUNCTION_PTSZ(cuLaunchKernelEx, , 11060, (const CUlaunchConfig* config, CUfunction f,
    void** kernelParams, void** extra))
ANYWARP_FUNCTION(cuOccupancyAvailableDynamicSMemPerBlock, , 10020, (size_t* dynamicSmemSize,
    CUfunction func, int numBlocks, int blockSize))
ANYWARP_FUNCTION(cuOccupancyMaxActiveBlocksPerMultiprocessor, , 6050, (int* numBlocks,
    CUfunction func, int blockSize, size_t dynamicSMemSize))
ANYWARP_FUNCTION(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, , 7000, (int* numBlocks,
    CUfunction func, int blockSize, size_t dynamicSMemSize, unsigned int flags))
ANYWARP_FUNCTION(cuOccupancyMaxActiveClusters, , 11070, (int* numClusters, CUfunction func,
    const CUlaunchConfig* config))
ANYWARP_FUNCTION(cuOccupancyMaxPotentialBlockSize, , 6050, (int* minGridSize, int* blockSize,
    CUfunction func, CUoccupancyB2DSize blockSizeToDynamicSMemSize, size_t dynamicSMemSize,
    int blockSizeLimit))
ANYWARP_FUNCTION(cuOccupancyMaxPotentialBlockSizeWithFlags, , 7000, (int* minGridSize,
    int* blockSize, CUfunction func, CUoccupancyB2DSize blockSizeToDynamicSMemSize,
    size_t dynamicSMemSize, int blockSizeLimit, unsigned int flags))
ANYWARP_FUNCTION(cuOccupancyMaxPotentialClusterSize, , 11070, (int* clusterSize, CUfunction func,
    const CUlaunchConfig* config))
ANYWARP_FUNCTION(cuParamSetSize, , 2000, (CUfunction hfunc, unsigned int numbytes))
ANYWARP_FUNCTION(cuParamSetf, , 2000, (CUfunction hfunc, int offset, float value))
ANYWARP_FUNCTION(cuParamSeti, , 2000, (CUfunction hfunc, int offset, unsigned int value))
ANYWARP_FUNCTION(cuParamSetv, , 2000, (CUfunction hfunc, int offset, void* ptr,
    unsigned int numbytes))
ANYWARP_FUNCTION(cuTensorMapEncodeIm2col, , 12000, (CUtensorMap* tensorMap,
    CUtensorMapDataType tensorDataType, cuuint32_t tensorRank, void* globalAddress,
    const cuuint64_t* globalDim, const cuuint64_t* globalStrides, const int* pixelBoxLowerCorner,
    const int* pixelBoxUpperCorner, cuuint32_t channelsPerPixel, cuuint32_t pixelsPerColumn,
    const cuuint32_t* elementStrides, CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
    CUtensorMapL2promotion l2Promotion, CUtensorMapFloatOOBfill oobFill))
ANYWARP_FUNCTION(cuTensorMapEncodeIm2colWide, , 12080, (CUtensorMap* tensorMap,
    CUtensorMapDataType tensorDataType, cuuint32_t tensorRank, void* globalAddress,
    const cuuint64_t* globalDim, const cuuint64_t* globalStrides, int pixelBoxLowerCornerWidth,
    int pixelBoxUpperCornerWidth, cuuint32_t channelsPerPixel, cuuint32_t pixelsPerColumn,
    const cuuint32_t* elementStrides, CUtensorMapInterleave interleave,
    CUtensorMapIm2ColWideMode mode, CUtensorMapSwizzle swizzle, CUtensorMapL2promotion l2Promotion,
    CUtensorMapFloatOOBfill oobFill))
ANYWARP_FUNCTION(cuTensorMapEncodeTiled, , 12000, (CUtensorMap* tensorMap,
    CUtensorMapDataType tensorDataType, cuuint32_t tensorRank, void* globalAddress,
    const cuuint64_t* globalDim, const cuuint64_t* globalStrides, const cuuint32_t* boxDim,
    const cuuint32_t* elementStrides, CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
    CUtensorMapL2promotion l2Promotion, CUtensorMapFloatOOBfill oobFill))
ANYWARP_FUNCTION(cuTensorMapReplaceAddress, , 12000, (CUtensorMap* tensorMap, void* globalAddress))

/* Streams */

ANYWARP_FUNCTION_PTSZ(cuLaunchHostFunc, , 10000, (CUstream hStream, CUhostFn fn, void* userData))
ANYWARP_FUNCTION_PTSZ(cuStreamAddCallback, , 5000, (CUstream hStream, CUstreamCallback callback,
    void* userData, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamAttachMemAsync, , 6000, (CUstream hStream, CUdeviceptr dptr,
    size_t length, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamBatchMemOp, , 8000, (CUstream stream, unsigned int count,
    CUstreamBatchMemOpParams* paramArray, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamBatchMemOp, _v2, 11070, (CUstream stream, unsigned int count,
    CUstreamBatchMemOpParams* paramArray, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamBeginCapture, _v2, 10010, (CUstream hStream,
    CUstreamCaptureMode mode))
ANYWARP_FUNCTION_PTSZ(cuStreamCopyAttributes, , 11000, (CUstream dst, CUstream src))
ANYWARP_FUNCTION(cuStreamCreate, , 2000, (CUstream* phStream, unsigned int Flags))
ANYWARP_FUNCTION(cuStreamCreateWithPriority, , 5050, (CUstream* phStream, unsigned int flags,
    int priority))
ANYWARP_FUNCTION(cuStreamDestroy, _v2, 4000, (CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuStreamEndCapture, , 10000, (CUstream hStream, CUgraph* phGraph))
ANYWARP_FUNCTION_PTSZ(cuStreamGetAttribute, , 11000, (CUstream hStream, CUstreamAttrID attr,
    CUstreamAttrValue* value_out))
ANYWARP_FUNCTION_PTSZ(cuStreamGetCaptureInfo, , 10010, (CUstream hStream,
    CUstreamCaptureStatus* captureStatus_out, cuuint64_t* id_out))
ANYWARP_FUNCTION_PTSZ(cuStreamGetCaptureInfo, _v2, 11030, (CUstream hStream,
    CUstreamCaptureStatus* captureStatus_out, cuuint64_t* id_out, CUgraph* graph_out,
    const CUgraphNode** dependencies_out, size_t* numDependencies_out))
ANYWARP_FUNCTION_PTSZ(cuStreamGetCaptureInfo, _v3, 12030, (CUstream hStream,
    CUstreamCaptureStatus* captureStatus_out, cuuint64_t* id_out, CUgraph* graph_out,
    const CUgraphNode** dependencies_out, const CUgraphEdgeData** edgeData_out,
    size_t* numDependencies_out))
ANYWARP_FUNCTION_PTSZ(cuStreamGetCtx, , 9020, (CUstream hStream, CUcontext* pctx))
ANYWARP_FUNCTION_PTSZ(cuStreamGetCtx, _v2, 12050, (CUstream hStream, CUcontext* pCtx,
    CUgreenCtx* pGreenCtx))
ANYWARP_FUNCTION_PTSZ(cuStreamGetDevice, , 12080, (CUstream hStream, CUdevice* device))
ANYWARP_FUNCTION_PTSZ(cuStreamGetFlags, , 5050, (CUstream hStream, unsigned int* flags))
ANYWARP_FUNCTION_PTSZ(cuStreamGetGreenCtx, , 12040, (CUstream hStream, CUgreenCtx* phCtx))
ANYWARP_FUNCTION_PTSZ(cuStreamGetId, , 12000, (CUstream hStream, unsigned long long* streamId))
ANYWARP_FUNCTION_PTSZ(cuStreamGetPriority, , 5050, (CUstream hStream, int* priority))
ANYWARP_FUNCTION_PTSZ(cuStreamIsCapturing, , 10000, (CUstream hStream,
    CUstreamCaptureStatus* captureStatus))
ANYWARP_FUNCTION_PTSZ(cuStreamQuery, , 2000, (CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuStreamSetAttribute, , 11000, (CUstream hStream, CUstreamAttrID attr,
    const CUstreamAttrValue* value))
ANYWARP_FUNCTION_PTSZ(cuStreamSynchronize, , 2000, (CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuStreamUpdateCaptureDependencies, , 11030, (CUstream hStream,
    CUgraphNode* dependencies, size_t numDependencies, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamUpdateCaptureDependencies, _v2, 12030, (CUstream hStream,
    CUgraphNode* dependencies, const CUgraphEdgeData* dependencyData, size_t numDependencies,
    unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamWaitEvent, , 3020, (CUstream hStream, CUevent hEvent,
    unsigned int Flags))
ANYWARP_FUNCTION_PTSZ(cuStreamWaitValue32, , 8000, (CUstream stream, CUdeviceptr addr,
    cuuint32_t value, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamWaitValue32, _v2, 11070, (CUstream stream, CUdeviceptr addr,
    cuuint32_t value, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamWaitValue64, , 9000, (CUstream stream, CUdeviceptr addr,
    cuuint64_t value, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamWaitValue64, _v2, 11070, (CUstream stream, CUdeviceptr addr,
    cuuint64_t value, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamWriteValue32, , 8000, (CUstream stream, CUdeviceptr addr,
    cuuint32_t value, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamWriteValue32, _v2, 11070, (CUstream stream, CUdeviceptr addr,
    cuuint32_t value, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamWriteValue64, , 9000, (CUstream stream, CUdeviceptr addr,
    cuuint64_t value, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuStreamWriteValue64, _v2, 11070, (CUstream stream, CUdeviceptr addr,
    cuuint64_t value, unsigned int flags))
ANYWARP_FUNCTION(cuThreadExchangeStreamCaptureMode, , 10010, (CUstreamCaptureMode* mode))

/* Events */

ANYWARP_FUNCTION(cuEventCreate, , 2000, (CUevent* phEvent, unsigned int Flags))
ANYWARP_FUNCTION(cuEventDestroy, _v2, 4000, (CUevent hEvent))
ANYWARP_FUNCTION(cuEventElapsedTime, , 2000, (float* pMilliseconds, CUevent hStart, CUevent hEnd))
ANYWARP_FUNCTION(cuEventElapsedTime, _v2, 12080, (float* pMilliseconds, CUevent hStart,
    CUevent hEnd))
ANYWARP_FUNCTION(cuEventQuery, , 2000, (CUevent hEvent))
ANYWARP_FUNCTION_PTSZ(cuEventRecord, , 2000, (CUevent hEvent, CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuEventRecordWithFlags, , 11010, (CUevent hEvent, CUstream hStream,
    unsigned int flags))
ANYWARP_FUNCTION(cuEventSynchronize, , 2000, (CUevent hEvent))

/* Memory */

ANYWARP_FUNCTION(cuMemAdvise, , 8000, (CUdeviceptr devPtr, size_t count, CUmem_advise advice,
    CUdevice device))
ANYWARP_FUNCTION(cuMemAdvise, _v2, 12020, (CUdeviceptr devPtr, size_t count, CUmem_advise advice,
    CUmemLocation location))
ANYWARP_FUNCTION(cuMemAllocHost, _v2, 3020, (void** pp, size_t bytesize))
ANYWARP_FUNCTION(cuMemAllocManaged, , 6000, (CUdeviceptr* dptr, size_t bytesize,
    unsigned int flags))
ANYWARP_FUNCTION(cuMemAllocPitch, _v2, 3020, (CUdeviceptr* dptr, size_t* pPitch,
    size_t WidthInBytes, size_t Height, unsigned int ElementSizeBytes))
ANYWARP_FUNCTION(cuMemAlloc, _v2, 3020, (CUdeviceptr* dptr, size_t bytesize))
ANYWARP_FUNCTION_PTSZ(cuMemBatchDecompressAsync, , 12060, (CUmemDecompressParams* paramsArray,
    size_t count, unsigned int flags, size_t* errorIndex, CUstream stream))
ANYWARP_FUNCTION_PTSZ(cuMemDiscardAndPrefetchBatchAsync, , 13000, (CUdeviceptr* dptrs,
    size_t* sizes, size_t count, CUmemLocation* prefetchLocs, size_t* prefetchLocIdxs,
    size_t numPrefetchLocs, unsigned long long flags, CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuMemDiscardBatchAsync, , 13000, (CUdeviceptr* dptrs, size_t* sizes,
    size_t count, unsigned long long flags, CUstream hStream))
ANYWARP_FUNCTION(cuMemFreeHost, , 2000, (void* p))
ANYWARP_FUNCTION(cuMemFree, _v2, 3020, (CUdeviceptr dptr))
ANYWARP_FUNCTION(cuMemGetAddressRange, _v2, 3020, (CUdeviceptr* pbase, size_t* psize,
    CUdeviceptr dptr))
ANYWARP_FUNCTION(cuMemGetInfo, _v2, 3020, (size_t* free, size_t* total))
ANYWARP_FUNCTION(cuMemHostAlloc, , 2020, (void** pp, size_t bytesize, unsigned int Flags))
ANYWARP_FUNCTION(cuMemHostGetDevicePointer, _v2, 3020, (CUdeviceptr* pdptr, void* p,
    unsigned int Flags))
ANYWARP_FUNCTION(cuMemHostGetFlags, , 2030, (unsigned int* pFlags, void* p))
ANYWARP_FUNCTION(cuMemHostRegister, _v2, 6050, (void* p, size_t bytesize, unsigned int Flags))
ANYWARP_FUNCTION(cuMemHostUnregister, , 4000, (void* p))
ANYWARP_FUNCTION_PTSZ(cuMemPrefetchAsync, , 8000, (CUdeviceptr devPtr, size_t count,
    CUdevice dstDevice, CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuMemPrefetchAsync, _v2, 12020, (CUdeviceptr devPtr, size_t count,
    CUmemLocation location, unsigned int flags, CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuMemPrefetchBatchAsync, , 13000, (CUdeviceptr* dptrs, size_t* sizes,
    size_t count, CUmemLocation* prefetchLocs, size_t* prefetchLocIdxs, size_t numPrefetchLocs,
    unsigned long long flags, CUstream hStream))
ANYWARP_FUNCTION(cuMemRangeGetAttribute, , 8000, (void* data, size_t dataSize,
    CUmem_range_attribute attribute, CUdeviceptr devPtr, size_t count))
ANYWARP_FUNCTION(cuMemRangeGetAttributes, , 8000, (void** data, size_t* dataSizes,
    CUmem_range_attribute* attributes, size_t numAttributes, CUdeviceptr devPtr, size_t count))
ANYWARP_FUNCTION(cuPointerGetAttribute, , 4000, (void* data, CUpointer_attribute attribute,
    CUdeviceptr ptr))
ANYWARP_FUNCTION(cuPointerGetAttributes, , 7000, (unsigned int numAttributes,
    CUpointer_attribute* attributes, void** data, CUdeviceptr ptr))
ANYWARP_FUNCTION(cuPointerSetAttribute, , 6000, (const void* value, CUpointer_attribute attribute,
    CUdeviceptr ptr))

/* Memory pools */

ANYWARP_FUNCTION(cuDeviceGetDefaultMemPool, , 11020, (CUmemoryPool* pool_out, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceGetMemPool, , 11020, (CUmemoryPool* pool, CUdevice dev))
ANYWARP_FUNCTION(cuDeviceSetMemPool, , 11020, (CUdevice dev, CUmemoryPool pool))
ANYWARP_FUNCTION_PTSZ(cuMemAllocAsync, , 11020, (CUdeviceptr* dptr, size_t bytesize,
    CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuMemAllocFromPoolAsync, , 11020, (CUdeviceptr* dptr, size_t bytesize,
    CUmemoryPool pool, CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuMemFreeAsync, , 11020, (CUdeviceptr dptr, CUstream hStream))
ANYWARP_FUNCTION(cuMemGetDefaultMemPool, , 13000, (CUmemoryPool* pool_out, CUmemLocation* location,
    CUmemAllocationType type))
ANYWARP_FUNCTION(cuMemGetMemPool, , 13000, (CUmemoryPool* pool, CUmemLocation* location,
    CUmemAllocationType type))
ANYWARP_FUNCTION(cuMemPoolCreate, , 11020, (CUmemoryPool* pool, const CUmemPoolProps* poolProps))
ANYWARP_FUNCTION(cuMemPoolDestroy, , 11020, (CUmemoryPool pool))
ANYWARP_FUNCTION(cuMemPoolGetAccess, , 11020, (CUmemAccess_flags* flags, CUmemoryPool memPool,
    CUmemLocation* location))
ANYWARP_FUNCTION(cuMemPoolGetAttribute, , 11020, (CUmemoryPool pool, CUmemPool_attribute attr,
    void* value))
ANYWARP_FUNCTION(cuMemPoolSetAccess, , 11020, (CUmemoryPool pool, const CUmemAccessDesc* map,
    size_t count))
ANYWARP_FUNCTION(cuMemPoolSetAttribute, , 11020, (CUmemoryPool pool, CUmemPool_attribute attr,
    void* value))
ANYWARP_FUNCTION(cuMemPoolTrimTo, , 11020, (CUmemoryPool pool, size_t minBytesToKeep))
ANYWARP_FUNCTION(cuMemSetMemPool, , 13000, (CUmemLocation* location, CUmemAllocationType type,
    CUmemoryPool pool))

/* Virtual memory */

ANYWARP_FUNCTION(cuMemAddressFree, , 10020, (CUdeviceptr ptr, size_t size))
ANYWARP_FUNCTION(cuMemAddressReserve, , 10020, (CUdeviceptr* ptr, size_t size, size_t alignment,
    CUdeviceptr addr, unsigned long long flags))
ANYWARP_FUNCTION(cuMemCreate, , 10020, (CUmemGenericAllocationHandle* handle, size_t size,
    const CUmemAllocationProp* prop, unsigned long long flags))
ANYWARP_FUNCTION(cuMemGetAccess, , 10020, (unsigned long long* flags, const CUmemLocation* location,
    CUdeviceptr ptr))
ANYWARP_FUNCTION(cuMemGetAllocationGranularity, , 10020, (size_t* granularity,
    const CUmemAllocationProp* prop, CUmemAllocationGranularity_flags option))
ANYWARP_FUNCTION(cuMemGetAllocationPropertiesFromHandle, , 10020, (CUmemAllocationProp* prop,
    CUmemGenericAllocationHandle handle))
ANYWARP_FUNCTION(cuMemGetHandleForAddressRange, , 11070, (void* handle, CUdeviceptr dptr,
    size_t size, CUmemRangeHandleType handleType, unsigned long long flags))
ANYWARP_FUNCTION(cuMemMap, , 10020, (CUdeviceptr ptr, size_t size, size_t offset,
    CUmemGenericAllocationHandle handle, unsigned long long flags))
ANYWARP_FUNCTION(cuMemRelease, , 10020, (CUmemGenericAllocationHandle handle))
ANYWARP_FUNCTION(cuMemRetainAllocationHandle, , 11000, (CUmemGenericAllocationHandle* handle,
    void* addr))
ANYWARP_FUNCTION(cuMemSetAccess, , 10020, (CUdeviceptr ptr, size_t size,
    const CUmemAccessDesc* desc, size_t count))
ANYWARP_FUNCTION(cuMemUnmap, , 10020, (CUdeviceptr ptr, size_t size))
ANYWARP_FUNCTION(cuMulticastAddDevice, , 12010, (CUmemGenericAllocationHandle mcHandle,
    CUdevice dev))
ANYWARP_FUNCTION(cuMulticastBindAddr, , 12010, (CUmemGenericAllocationHandle mcHandle,
    size_t mcOffset, CUdeviceptr memptr, size_t size, unsigned long long flags))
ANYWARP_FUNCTION(cuMulticastBindMem, , 12010, (CUmemGenericAllocationHandle mcHandle,
    size_t mcOffset, CUmemGenericAllocationHandle memHandle, size_t memOffset, size_t size,
    unsigned long long flags))
ANYWARP_FUNCTION(cuMulticastCreate, , 12010, (CUmemGenericAllocationHandle* mcHandle,
    const CUmulticastObjectProp* prop))
ANYWARP_FUNCTION(cuMulticastGetGranularity, , 12010, (size_t* granularity,
    const CUmulticastObjectProp* prop, CUmulticastGranularity_flags option))
ANYWARP_FUNCTION(cuMulticastUnbind, , 12010, (CUmemGenericAllocationHandle mcHandle, CUdevice dev,
    size_t mcOffset, size_t size))

/* Copies and fills */

ANYWARP_FUNCTION_PTDS(cuMemcpy, , 4000, (CUdeviceptr dst, CUdeviceptr src, size_t ByteCount))
ANYWARP_FUNCTION_PTSZ(cuMemcpy2DAsync, _v2, 3020, (const CUDA_MEMCPY2D* pCopy, CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemcpy2DUnaligned, _v2, 3020, (const CUDA_MEMCPY2D* pCopy))
ANYWARP_FUNCTION_PTDS(cuMemcpy2D, _v2, 3020, (const CUDA_MEMCPY2D* pCopy))
ANYWARP_FUNCTION_PTSZ(cuMemcpy3DAsync, _v2, 3020, (const CUDA_MEMCPY3D* pCopy, CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuMemcpy3DBatchAsync, _v2, 13000, (size_t numOps,
    CUDA_MEMCPY3D_BATCH_OP* opList, unsigned long long flags, CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemcpy3DPeer, , 4000, (const CUDA_MEMCPY3D_PEER* pCopy))
ANYWARP_FUNCTION_PTSZ(cuMemcpy3DPeerAsync, , 4000, (const CUDA_MEMCPY3D_PEER* pCopy,
    CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemcpy3D, _v2, 3020, (const CUDA_MEMCPY3D* pCopy))
ANYWARP_FUNCTION_PTSZ(cuMemcpyAsync, , 4000, (CUdeviceptr dst, CUdeviceptr src, size_t ByteCount,
    CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemcpyAtoA, _v2, 3020, (CUarray dstArray, size_t dstOffset,
    CUarray srcArray, size_t srcOffset, size_t ByteCount))
ANYWARP_FUNCTION_PTDS(cuMemcpyAtoD, _v2, 3020, (CUdeviceptr dstDevice, CUarray srcArray,
    size_t srcOffset, size_t ByteCount))
ANYWARP_FUNCTION_PTSZ(cuMemcpyAtoHAsync, _v2, 3020, (void* dstHost, CUarray srcArray,
    size_t srcOffset, size_t ByteCount, CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemcpyAtoH, _v2, 3020, (void* dstHost, CUarray srcArray, size_t srcOffset,
    size_t ByteCount))
ANYWARP_FUNCTION_PTSZ(cuMemcpyBatchAsync, _v2, 13000, (CUdeviceptr* dsts, CUdeviceptr* srcs,
    size_t* sizes, size_t count, CUmemcpyAttributes* attrs, size_t* attrsIdxs, size_t numAttrs,
    CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemcpyDtoA, _v2, 3020, (CUarray dstArray, size_t dstOffset,
    CUdeviceptr srcDevice, size_t ByteCount))
ANYWARP_FUNCTION_PTSZ(cuMemcpyDtoDAsync, _v2, 3020, (CUdeviceptr dstDevice, CUdeviceptr srcDevice,
    size_t ByteCount, CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemcpyDtoD, _v2, 3020, (CUdeviceptr dstDevice, CUdeviceptr srcDevice,
    size_t ByteCount))
ANYWARP_FUNCTION_PTSZ(cuMemcpyDtoHAsync, _v2, 3020, (void* dstHost, CUdeviceptr srcDevice,
    size_t ByteCount, CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemcpyDtoH, _v2, 3020, (void* dstHost, CUdeviceptr srcDevice,
    size_t ByteCount))
ANYWARP_FUNCTION_PTSZ(cuMemcpyHtoAAsync, _v2, 3020, (CUarray dstArray, size_t dstOffset,
    const void* srcHost, size_t ByteCount, CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemcpyHtoA, _v2, 3020, (CUarray dstArray, size_t dstOffset,
    const void* srcHost, size_t ByteCount))
ANYWARP_FUNCTION_PTSZ(cuMemcpyHtoDAsync, _v2, 3020, (CUdeviceptr dstDevice, const void* srcHost,
    size_t ByteCount, CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemcpyHtoD, _v2, 3020, (CUdeviceptr dstDevice, const void* srcHost,
    size_t ByteCount))
ANYWARP_FUNCTION_PTDS(cuMemcpyPeer, , 4000, (CUdeviceptr dstDevice, CUcontext dstContext,
    CUdeviceptr srcDevice, CUcontext srcContext, size_t ByteCount))
ANYWARP_FUNCTION_PTSZ(cuMemcpyPeerAsync, , 4000, (CUdeviceptr dstDevice, CUcontext dstContext,
    CUdeviceptr srcDevice, CUcontext srcContext, size_t ByteCount, CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuMemsetD16Async, , 3020, (CUdeviceptr dstDevice, unsigned short us, size_t N,
    CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemsetD16, _v2, 3020, (CUdeviceptr dstDevice, unsigned short us, size_t N))
ANYWARP_FUNCTION_PTSZ(cuMemsetD2D16Async, , 3020, (CUdeviceptr dstDevice, size_t dstPitch,
    unsigned short us, size_t Width, size_t Height, CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemsetD2D16, _v2, 3020, (CUdeviceptr dstDevice, size_t dstPitch,
    unsigned short us, size_t Width, size_t Height))
ANYWARP_FUNCTION_PTSZ(cuMemsetD2D32Async, , 3020, (CUdeviceptr dstDevice, size_t dstPitch,
    unsigned int ui, size_t Width, size_t Height, CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemsetD2D32, _v2, 3020, (CUdeviceptr dstDevice, size_t dstPitch,
    unsigned int ui, size_t Width, size_t Height))
ANYWARP_FUNCTION_PTSZ(cuMemsetD2D8Async, , 3020, (CUdeviceptr dstDevice, size_t dstPitch,
    unsigned char uc, size_t Width, size_t Height, CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemsetD2D8, _v2, 3020, (CUdeviceptr dstDevice, size_t dstPitch,
    unsigned char uc, size_t Width, size_t Height))
ANYWARP_FUNCTION_PTSZ(cuMemsetD32Async, , 3020, (CUdeviceptr dstDevice, unsigned int ui, size_t N,
    CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemsetD32, _v2, 3020, (CUdeviceptr dstDevice, unsigned int ui, size_t N))
ANYWARP_FUNCTION_PTSZ(cuMemsetD8Async, , 3020, (CUdeviceptr dstDevice, unsigned char uc, size_t N,
    CUstream hStream))
ANYWARP_FUNCTION_PTDS(cuMemsetD8, _v2, 3020, (CUdeviceptr dstDevice, unsigned char uc, size_t N))

/* Arrays */

ANYWARP_FUNCTION(cuArray3DCreate, _v2, 3020, (CUarray* pHandle,
    const CUDA_ARRAY3D_DESCRIPTOR* pAllocateArray))
ANYWARP_FUNCTION(cuArray3DGetDescriptor, _v2, 3020, (CUDA_ARRAY3D_DESCRIPTOR* pArrayDescriptor,
    CUarray hArray))
ANYWARP_FUNCTION(cuArrayCreate, _v2, 3020, (CUarray* pHandle,
    const CUDA_ARRAY_DESCRIPTOR* pAllocateArray))
ANYWARP_FUNCTION(cuArrayDestroy, , 2000, (CUarray hArray))
ANYWARP_FUNCTION(cuArrayGetDescriptor, _v2, 3020, (CUDA_ARRAY_DESCRIPTOR* pArrayDescriptor,
    CUarray hArray))
ANYWARP_FUNCTION(cuArrayGetMemoryRequirements, , 11060, (
    CUDA_ARRAY_MEMORY_REQUIREMENTS* memoryRequirements, CUarray array, CUdevice device))
ANYWARP_FUNCTION(cuArrayGetPlane, , 11020, (CUarray* pPlaneArray, CUarray hArray,
    unsigned int planeIdx))
ANYWARP_FUNCTION(cuArrayGetSparseProperties, , 11010, (
    CUDA_ARRAY_SPARSE_PROPERTIES* sparseProperties, CUarray array))
ANYWARP_FUNCTION_PTSZ(cuMemMapArrayAsync, , 11010, (CUarrayMapInfo* mapInfoList, unsigned int count,
    CUstream hStream))
ANYWARP_FUNCTION(cuMipmappedArrayCreate, , 5000, (CUmipmappedArray* pHandle,
    const CUDA_ARRAY3D_DESCRIPTOR* pMipmappedArrayDesc, unsigned int numMipmapLevels))
ANYWARP_FUNCTION(cuMipmappedArrayDestroy, , 5000, (CUmipmappedArray hMipmappedArray))
ANYWARP_FUNCTION(cuMipmappedArrayGetLevel, , 5000, (CUarray* pLevelArray,
    CUmipmappedArray hMipmappedArray, unsigned int level))
ANYWARP_FUNCTION(cuMipmappedArrayGetMemoryRequirements, , 11060, (
    CUDA_ARRAY_MEMORY_REQUIREMENTS* memoryRequirements, CUmipmappedArray mipmap, CUdevice device))
ANYWARP_FUNCTION(cuMipmappedArrayGetSparseProperties, , 11010, (
    CUDA_ARRAY_SPARSE_PROPERTIES* sparseProperties, CUmipmappedArray mipmap))

/* Textures and surfaces */

ANYWARP_FUNCTION(cuModuleGetSurfRef, , 3000, (CUsurfref* pSurfRef, CUmodule hmod, const char* name))
ANYWARP_FUNCTION(cuModuleGetTexRef, , 2000, (CUtexref* pTexRef, CUmodule hmod, const char* name))
ANYWARP_FUNCTION(cuParamSetTexRef, , 2000, (CUfunction hfunc, int texunit, CUtexref hTexRef))
ANYWARP_FUNCTION(cuSurfObjectCreate, , 5000, (CUsurfObject* pSurfObject,
    const CUDA_RESOURCE_DESC* pResDesc))
ANYWARP_FUNCTION(cuSurfObjectDestroy, , 5000, (CUsurfObject surfObject))
ANYWARP_FUNCTION(cuSurfObjectGetResourceDesc, , 5000, (CUDA_RESOURCE_DESC* pResDesc,
    CUsurfObject surfObject))
ANYWARP_FUNCTION(cuSurfRefGetArray, , 3000, (CUarray* phArray, CUsurfref hSurfRef))
ANYWARP_FUNCTION(cuSurfRefSetArray, , 3000, (CUsurfref hSurfRef, CUarray hArray,
    unsigned int Flags))
ANYWARP_FUNCTION(cuTexObjectCreate, , 5000, (CUtexObject* pTexObject,
    const CUDA_RESOURCE_DESC* pResDesc, const CUDA_TEXTURE_DESC* pTexDesc,
    const CUDA_RESOURCE_VIEW_DESC* pResViewDesc))
ANYWARP_FUNCTION(cuTexObjectDestroy, , 5000, (CUtexObject texObject))
ANYWARP_FUNCTION(cuTexObjectGetResourceDesc, , 5000, (CUDA_RESOURCE_DESC* pResDesc,
    CUtexObject texObject))
ANYWARP_FUNCTION(cuTexObjectGetResourceViewDesc, , 5000, (CUDA_RESOURCE_VIEW_DESC* pResViewDesc,
    CUtexObject texObject))
ANYWARP_FUNCTION(cuTexObjectGetTextureDesc, , 5000, (CUDA_TEXTURE_DESC* pTexDesc,
    CUtexObject texObject))
ANYWARP_FUNCTION(cuTexRefCreate, , 2000, (CUtexref* pTexRef))
ANYWARP_FUNCTION(cuTexRefDestroy, , 2000, (CUtexref hTexRef))
ANYWARP_FUNCTION(cuTexRefGetAddressMode, , 2000, (CUaddress_mode* pam, CUtexref hTexRef, int dim))
ANYWARP_FUNCTION(cuTexRefGetAddress, _v2, 3020, (CUdeviceptr* pdptr, CUtexref hTexRef))
ANYWARP_FUNCTION(cuTexRefGetArray, , 2000, (CUarray* phArray, CUtexref hTexRef))
ANYWARP_FUNCTION(cuTexRefGetBorderColor, , 8000, (float* pBorderColor, CUtexref hTexRef))
ANYWARP_FUNCTION(cuTexRefGetFilterMode, , 2000, (CUfilter_mode* pfm, CUtexref hTexRef))
ANYWARP_FUNCTION(cuTexRefGetFlags, , 2000, (unsigned int* pFlags, CUtexref hTexRef))
ANYWARP_FUNCTION(cuTexRefGetFormat, , 2000, (CUarray_format* pFormat, int* pNumChannels,
    CUtexref hTexRef))
ANYWARP_FUNCTION(cuTexRefGetMaxAnisotropy, , 5000, (int* pmaxAniso, CUtexref hTexRef))
ANYWARP_FUNCTION(cuTexRefGetMipmapFilterMode, , 5000, (CUfilter_mode* pfm, CUtexref hTexRef))
ANYWARP_FUNCTION(cuTexRefGetMipmapLevelBias, , 5000, (float* pbias, CUtexref hTexRef))
ANYWARP_FUNCTION(cuTexRefGetMipmapLevelClamp, , 5000, (float* pminMipmapLevelClamp,
    float* pmaxMipmapLevelClamp, CUtexref hTexRef))
ANYWARP_FUNCTION(cuTexRefGetMipmappedArray, , 5000, (CUmipmappedArray* phMipmappedArray,
    CUtexref hTexRef))
ANYWARP_FUNCTION(cuTexRefSetAddress2D, _v3, 4010, (CUtexref hTexRef,
    const CUDA_ARRAY_DESCRIPTOR* desc, CUdeviceptr dptr, size_t Pitch))
ANYWARP_FUNCTION(cuTexRefSetAddressMode, , 2000, (CUtexref hTexRef, int dim, CUaddress_mode am))
ANYWARP_FUNCTION(cuTexRefSetAddress, _v2, 3020, (size_t* ByteOffset, CUtexref hTexRef,
    CUdeviceptr dptr, size_t bytes))
ANYWARP_FUNCTION(cuTexRefSetArray, , 2000, (CUtexref hTexRef, CUarray hArray, unsigned int Flags))
ANYWARP_FUNCTION(cuTexRefSetBorderColor, , 8000, (CUtexref hTexRef, float* pBorderColor))
ANYWARP_FUNCTION(cuTexRefSetFilterMode, , 2000, (CUtexref hTexRef, CUfilter_mode fm))
ANYWARP_FUNCTION(cuTexRefSetFlags, , 2000, (CUtexref hTexRef, unsigned int Flags))
ANYWARP_FUNCTION(cuTexRefSetFormat, , 2000, (CUtexref hTexRef, CUarray_format fmt,
    int NumPackedComponents))
ANYWARP_FUNCTION(cuTexRefSetMaxAnisotropy, , 5000, (CUtexref hTexRef, unsigned int maxAniso))
ANYWARP_FUNCTION(cuTexRefSetMipmapFilterMode, , 5000, (CUtexref hTexRef, CUfilter_mode fm))
ANYWARP_FUNCTION(cuTexRefSetMipmapLevelBias, , 5000, (CUtexref hTexRef, float bias))
ANYWARP_FUNCTION(cuTexRefSetMipmapLevelClamp, , 5000, (CUtexref hTexRef, float minMipmapLevelClamp,
    float maxMipmapLevelClamp))
ANYWARP_FUNCTION(cuTexRefSetMipmappedArray, , 5000, (CUtexref hTexRef,
    CUmipmappedArray hMipmappedArray, unsigned int Flags))

/* Graphs */

ANYWARP_FUNCTION(cuDeviceGetGraphMemAttribute, , 11040, (CUdevice device, CUgraphMem_attribute attr,
    void* value))
ANYWARP_FUNCTION(cuDeviceGraphMemTrim, , 11040, (CUdevice device))
ANYWARP_FUNCTION(cuDeviceSetGraphMemAttribute, , 11040, (CUdevice device, CUgraphMem_attribute attr,
    void* value))
ANYWARP_FUNCTION(cuGraphAddBatchMemOpNode, , 11070, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies,
    const CUDA_BATCH_MEM_OP_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphAddChildGraphNode, , 10000, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies, CUgraph childGraph))
ANYWARP_FUNCTION(cuGraphAddDependencies, , 10000, (CUgraph hGraph, const CUgraphNode* from,
    const CUgraphNode* to, size_t numDependencies))
ANYWARP_FUNCTION(cuGraphAddDependencies, _v2, 12030, (CUgraph hGraph, const CUgraphNode* from,
    const CUgraphNode* to, const CUgraphEdgeData* edgeData, size_t numDependencies))
ANYWARP_FUNCTION(cuGraphAddEmptyNode, , 10000, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies))
ANYWARP_FUNCTION(cuGraphAddEventRecordNode, , 11010, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies, CUevent event))
ANYWARP_FUNCTION(cuGraphAddEventWaitNode, , 11010, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies, CUevent event))
ANYWARP_FUNCTION(cuGraphAddHostNode, , 10000, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies,
    const CUDA_HOST_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphAddKernelNode, , 10000, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies,
    const CUDA_KERNEL_NODE_PARAMS_v1* nodeParams))
ANYWARP_FUNCTION(cuGraphAddKernelNode, _v2, 12000, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies,
    const CUDA_KERNEL_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphAddMemAllocNode, , 11040, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies,
    CUDA_MEM_ALLOC_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphAddMemFreeNode, , 11040, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies, CUdeviceptr dptr))
ANYWARP_FUNCTION(cuGraphAddMemcpyNode, , 10000, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies, const CUDA_MEMCPY3D* copyParams,
    CUcontext ctx))
ANYWARP_FUNCTION(cuGraphAddMemsetNode, , 10000, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies,
    const CUDA_MEMSET_NODE_PARAMS* memsetParams, CUcontext ctx))
ANYWARP_FUNCTION(cuGraphAddNode, , 12020, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, size_t numDependencies, CUgraphNodeParams* nodeParams))
ANYWARP_FUNCTION(cuGraphAddNode, _v2, 12030, (CUgraphNode* phGraphNode, CUgraph hGraph,
    const CUgraphNode* dependencies, const CUgraphEdgeData* dependencyData, size_t numDependencies,
    CUgraphNodeParams* nodeParams))
ANYWARP_FUNCTION(cuGraphBatchMemOpNodeGetParams, , 11070, (CUgraphNode hNode,
    CUDA_BATCH_MEM_OP_NODE_PARAMS* nodeParams_out))
ANYWARP_FUNCTION(cuGraphBatchMemOpNodeSetParams, , 11070, (CUgraphNode hNode,
    const CUDA_BATCH_MEM_OP_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphChildGraphNodeGetGraph, , 10000, (CUgraphNode hNode, CUgraph* phGraph))
ANYWARP_FUNCTION(cuGraphClone, , 10000, (CUgraph* phGraphClone, CUgraph originalGraph))
ANYWARP_FUNCTION(cuGraphConditionalHandleCreate, , 12030, (CUgraphConditionalHandle* pHandle_out,
    CUgraph hGraph, CUcontext ctx, unsigned int defaultLaunchValue, unsigned int flags))
ANYWARP_FUNCTION(cuGraphCreate, , 10000, (CUgraph* phGraph, unsigned int flags))
ANYWARP_FUNCTION(cuGraphDebugDotPrint, , 11030, (CUgraph hGraph, const char* path,
    unsigned int flags))
ANYWARP_FUNCTION(cuGraphDestroy, , 10000, (CUgraph hGraph))
ANYWARP_FUNCTION(cuGraphDestroyNode, , 10000, (CUgraphNode hNode))
ANYWARP_FUNCTION(cuGraphEventRecordNodeGetEvent, , 11010, (CUgraphNode hNode, CUevent* event_out))
ANYWARP_FUNCTION(cuGraphEventRecordNodeSetEvent, , 11010, (CUgraphNode hNode, CUevent event))
ANYWARP_FUNCTION(cuGraphEventWaitNodeGetEvent, , 11010, (CUgraphNode hNode, CUevent* event_out))
ANYWARP_FUNCTION(cuGraphEventWaitNodeSetEvent, , 11010, (CUgraphNode hNode, CUevent event))
ANYWARP_FUNCTION(cuGraphExecBatchMemOpNodeSetParams, , 11070, (CUgraphExec hGraphExec,
    CUgraphNode hNode, const CUDA_BATCH_MEM_OP_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphExecChildGraphNodeSetParams, , 11010, (CUgraphExec hGraphExec,
    CUgraphNode hNode, CUgraph childGraph))
ANYWARP_FUNCTION(cuGraphExecDestroy, , 10000, (CUgraphExec hGraphExec))
ANYWARP_FUNCTION(cuGraphExecEventRecordNodeSetEvent, , 11010, (CUgraphExec hGraphExec,
    CUgraphNode hNode, CUevent event))
ANYWARP_FUNCTION(cuGraphExecEventWaitNodeSetEvent, , 11010, (CUgraphExec hGraphExec,
    CUgraphNode hNode, CUevent event))
ANYWARP_FUNCTION(cuGraphExecGetFlags, , 12000, (CUgraphExec hGraphExec, cuuint64_t* flags))
ANYWARP_FUNCTION(cuGraphExecHostNodeSetParams, , 10020, (CUgraphExec hGraphExec, CUgraphNode hNode,
    const CUDA_HOST_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphExecKernelNodeSetParams, , 10010, (CUgraphExec hGraphExec,
    CUgraphNode hNode, const CUDA_KERNEL_NODE_PARAMS_v1* nodeParams))
ANYWARP_FUNCTION(cuGraphExecKernelNodeSetParams, _v2, 12000, (CUgraphExec hGraphExec,
    CUgraphNode hNode, const CUDA_KERNEL_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphExecMemcpyNodeSetParams, , 10020, (CUgraphExec hGraphExec,
    CUgraphNode hNode, const CUDA_MEMCPY3D* copyParams, CUcontext ctx))
ANYWARP_FUNCTION(cuGraphExecMemsetNodeSetParams, , 10020, (CUgraphExec hGraphExec,
    CUgraphNode hNode, const CUDA_MEMSET_NODE_PARAMS* memsetParams, CUcontext ctx))
ANYWARP_FUNCTION(cuGraphExecNodeSetParams, , 12020, (CUgraphExec hGraphExec, CUgraphNode hNode,
    CUgraphNodeParams* nodeParams))
ANYWARP_FUNCTION(cuGraphExecUpdate, , 10020, (CUgraphExec hGraphExec, CUgraph hGraph,
    CUgraphNode* hErrorNode_out, CUgraphExecUpdateResult* updateResult_out))
ANYWARP_FUNCTION(cuGraphExecUpdate, _v2, 12000, (CUgraphExec hGraphExec, CUgraph hGraph,
    CUgraphExecUpdateResultInfo* resultInfo))
ANYWARP_FUNCTION(cuGraphGetEdges, , 10000, (CUgraph hGraph, CUgraphNode* from, CUgraphNode* to,
    size_t* numEdges))
ANYWARP_FUNCTION(cuGraphGetEdges, _v2, 12030, (CUgraph hGraph, CUgraphNode* from, CUgraphNode* to,
    CUgraphEdgeData* edgeData, size_t* numEdges))
ANYWARP_FUNCTION(cuGraphGetNodes, , 10000, (CUgraph hGraph, CUgraphNode* nodes, size_t* numNodes))
ANYWARP_FUNCTION(cuGraphGetRootNodes, , 10000, (CUgraph hGraph, CUgraphNode* rootNodes,
    size_t* numRootNodes))
ANYWARP_FUNCTION(cuGraphHostNodeGetParams, , 10000, (CUgraphNode hNode,
    CUDA_HOST_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphHostNodeSetParams, , 10000, (CUgraphNode hNode,
    const CUDA_HOST_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphInstantiateWithFlags, , 11040, (CUgraphExec* phGraphExec, CUgraph hGraph,
    unsigned long long flags))
ANYWARP_FUNCTION_PTSZ(cuGraphInstantiateWithParams, , 12000, (CUgraphExec* phGraphExec,
    CUgraph hGraph, CUDA_GRAPH_INSTANTIATE_PARAMS* instantiateParams))
ANYWARP_FUNCTION(cuGraphInstantiate, _v2, 11000, (CUgraphExec* phGraphExec, CUgraph hGraph,
    CUgraphNode* phErrorNode, char* logBuffer, size_t bufferSize))
ANYWARP_FUNCTION(cuGraphKernelNodeCopyAttributes, , 11000, (CUgraphNode dst, CUgraphNode src))
ANYWARP_FUNCTION(cuGraphKernelNodeGetAttribute, , 11000, (CUgraphNode hNode,
    CUkernelNodeAttrID attr, CUkernelNodeAttrValue* value_out))
ANYWARP_FUNCTION(cuGraphKernelNodeGetParams, , 10000, (CUgraphNode hNode,
    CUDA_KERNEL_NODE_PARAMS_v1* nodeParams))
ANYWARP_FUNCTION(cuGraphKernelNodeGetParams, _v2, 12000, (CUgraphNode hNode,
    CUDA_KERNEL_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphKernelNodeSetAttribute, , 11000, (CUgraphNode hNode,
    CUkernelNodeAttrID attr, const CUkernelNodeAttrValue* value))
ANYWARP_FUNCTION(cuGraphKernelNodeSetParams, , 10000, (CUgraphNode hNode,
    const CUDA_KERNEL_NODE_PARAMS_v1* nodeParams))
ANYWARP_FUNCTION(cuGraphKernelNodeSetParams, _v2, 12000, (CUgraphNode hNode,
    const CUDA_KERNEL_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION_PTSZ(cuGraphLaunch, , 10000, (CUgraphExec hGraphExec, CUstream hStream))
ANYWARP_FUNCTION(cuGraphMemAllocNodeGetParams, , 11040, (CUgraphNode hNode,
    CUDA_MEM_ALLOC_NODE_PARAMS* params_out))
ANYWARP_FUNCTION(cuGraphMemFreeNodeGetParams, , 11040, (CUgraphNode hNode, CUdeviceptr* dptr_out))
ANYWARP_FUNCTION(cuGraphMemcpyNodeGetParams, , 10000, (CUgraphNode hNode,
    CUDA_MEMCPY3D* nodeParams))
ANYWARP_FUNCTION(cuGraphMemcpyNodeSetParams, , 10000, (CUgraphNode hNode,
    const CUDA_MEMCPY3D* nodeParams))
ANYWARP_FUNCTION(cuGraphMemsetNodeGetParams, , 10000, (CUgraphNode hNode,
    CUDA_MEMSET_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphMemsetNodeSetParams, , 10000, (CUgraphNode hNode,
    const CUDA_MEMSET_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphNodeFindInClone, , 10000, (CUgraphNode* phNode, CUgraphNode hOriginalNode,
    CUgraph hClonedGraph))
ANYWARP_FUNCTION(cuGraphNodeGetDependencies, , 10000, (CUgraphNode hNode, CUgraphNode* dependencies,
    size_t* numDependencies))
ANYWARP_FUNCTION(cuGraphNodeGetDependencies, _v2, 12030, (CUgraphNode hNode,
    CUgraphNode* dependencies, CUgraphEdgeData* edgeData, size_t* numDependencies))
ANYWARP_FUNCTION(cuGraphNodeGetDependentNodes, , 10000, (CUgraphNode hNode,
    CUgraphNode* dependentNodes, size_t* numDependentNodes))
ANYWARP_FUNCTION(cuGraphNodeGetDependentNodes, _v2, 12030, (CUgraphNode hNode,
    CUgraphNode* dependentNodes, CUgraphEdgeData* edgeData, size_t* numDependentNodes))
ANYWARP_FUNCTION(cuGraphNodeGetEnabled, , 11060, (CUgraphExec hGraphExec, CUgraphNode hNode,
    unsigned int* isEnabled))
ANYWARP_FUNCTION(cuGraphNodeGetType, , 10000, (CUgraphNode hNode, CUgraphNodeType* type))
ANYWARP_FUNCTION(cuGraphNodeSetEnabled, , 11060, (CUgraphExec hGraphExec, CUgraphNode hNode,
    unsigned int isEnabled))
ANYWARP_FUNCTION(cuGraphNodeSetParams, , 12020, (CUgraphNode hNode, CUgraphNodeParams* nodeParams))
ANYWARP_FUNCTION(cuGraphReleaseUserObject, , 11030, (CUgraph graph, CUuserObject object,
    unsigned int count))
ANYWARP_FUNCTION(cuGraphRemoveDependencies, , 10000, (CUgraph hGraph, const CUgraphNode* from,
    const CUgraphNode* to, size_t numDependencies))
ANYWARP_FUNCTION(cuGraphRemoveDependencies, _v2, 12030, (CUgraph hGraph, const CUgraphNode* from,
    const CUgraphNode* to, const CUgraphEdgeData* edgeData, size_t numDependencies))
ANYWARP_FUNCTION(cuGraphRetainUserObject, , 11030, (CUgraph graph, CUuserObject object,
    unsigned int count, unsigned int flags))
ANYWARP_FUNCTION_PTSZ(cuGraphUpload, , 11010, (CUgraphExec hGraphExec, CUstream hStream))
ANYWARP_FUNCTION_PTSZ(cuStreamBeginCaptureToGraph, , 12030, (CUstream hStream, CUgraph hGraph,
    const CUgraphNode* dependencies, const CUgraphEdgeData* dependencyData, size_t numDependencies,
    CUstreamCaptureMode mode))
ANYWARP_FUNCTION(cuUserObjectCreate, , 11030, (CUuserObject* object_out, void* ptr,
    CUhostFn destroy, unsigned int initialRefcount, unsigned int flags))
ANYWARP_FUNCTION(cuUserObjectRelease, , 11030, (CUuserObject object, unsigned int count))
ANYWARP_FUNCTION(cuUserObjectRetain, , 11030, (CUuserObject object, unsigned int count))

/* Other APIs and processes */

ANYWARP_FUNCTION(cuDestroyExternalMemory, , 10000, (CUexternalMemory extMem))
ANYWARP_FUNCTION(cuDestroyExternalSemaphore, , 10000, (CUexternalSemaphore extSem))
ANYWARP_FUNCTION(cuExternalMemoryGetMappedBuffer, , 10000, (CUdeviceptr* devPtr,
    CUexternalMemory extMem, const CUDA_EXTERNAL_MEMORY_BUFFER_DESC* bufferDesc))
ANYWARP_FUNCTION(cuExternalMemoryGetMappedMipmappedArray, , 10000, (CUmipmappedArray* mipmap,
    CUexternalMemory extMem, const CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC* mipmapDesc))
ANYWARP_FUNCTION(cuFlushGPUDirectRDMAWrites, , 11030, (CUflushGPUDirectRDMAWritesTarget target,
    CUflushGPUDirectRDMAWritesScope scope))
ANYWARP_FUNCTION(cuGetExportTable, , 3000, (const void** ppExportTable,
    const CUuuid* pExportTableId))
ANYWARP_FUNCTION(cuGraphAddExternalSemaphoresSignalNode, , 11020, (CUgraphNode* phGraphNode,
    CUgraph hGraph, const CUgraphNode* dependencies, size_t numDependencies,
    const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphAddExternalSemaphoresWaitNode, , 11020, (CUgraphNode* phGraphNode,
    CUgraph hGraph, const CUgraphNode* dependencies, size_t numDependencies,
    const CUDA_EXT_SEM_WAIT_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphExecExternalSemaphoresSignalNodeSetParams, , 11020, (CUgraphExec hGraphExec,
    CUgraphNode hNode, const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphExecExternalSemaphoresWaitNodeSetParams, , 11020, (CUgraphExec hGraphExec,
    CUgraphNode hNode, const CUDA_EXT_SEM_WAIT_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphExternalSemaphoresSignalNodeGetParams, , 11020, (CUgraphNode hNode,
    CUDA_EXT_SEM_SIGNAL_NODE_PARAMS* params_out))
ANYWARP_FUNCTION(cuGraphExternalSemaphoresSignalNodeSetParams, , 11020, (CUgraphNode hNode,
    const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION(cuGraphExternalSemaphoresWaitNodeGetParams, , 11020, (CUgraphNode hNode,
    CUDA_EXT_SEM_WAIT_NODE_PARAMS* params_out))
ANYWARP_FUNCTION(cuGraphExternalSemaphoresWaitNodeSetParams, , 11020, (CUgraphNode hNode,
    const CUDA_EXT_SEM_WAIT_NODE_PARAMS* nodeParams))
ANYWARP_FUNCTION_PTSZ(cuGraphicsMapResources, , 3000, (unsigned int count,
    CUgraphicsResource* resources, CUstream hStream))
ANYWARP_FUNCTION(cuGraphicsResourceGetMappedMipmappedArray, , 5000, (
    CUmipmappedArray* pMipmappedArray, CUgraphicsResource resource))
ANYWARP_FUNCTION(cuGraphicsResourceGetMappedPointer, _v2, 3020, (CUdeviceptr* pDevPtr,
    size_t* pSize, CUgraphicsResource resource))
ANYWARP_FUNCTION(cuGraphicsResourceSetMapFlags, _v2, 6050, (CUgraphicsResource resource,
    unsigned int flags))
ANYWARP_FUNCTION(cuGraphicsSubResourceGetMappedArray, , 3000, (CUarray* pArray,
    CUgraphicsResource resource, unsigned int arrayIndex, unsigned int mipLevel))
ANYWARP_FUNCTION_PTSZ(cuGraphicsUnmapResources, , 3000, (unsigned int count,
    CUgraphicsResource* resources, CUstream hStream))
ANYWARP_FUNCTION(cuGraphicsUnregisterResource, , 3000, (CUgraphicsResource resource))
ANYWARP_FUNCTION(cuImportExternalMemory, , 10000, (CUexternalMemory* extMem_out,
    const CUDA_EXTERNAL_MEMORY_HANDLE_DESC* memHandleDesc))
ANYWARP_FUNCTION(cuImportExternalSemaphore, , 10000, (CUexternalSemaphore* extSem_out,
    const CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC* semHandleDesc))
ANYWARP_FUNCTION(cuIpcCloseMemHandle, , 4010, (CUdeviceptr dptr))
ANYWARP_FUNCTION(cuIpcGetEventHandle, , 4010, (CUipcEventHandle* pHandle, CUevent event))
ANYWARP_FUNCTION(cuIpcGetMemHandle, , 4010, (CUipcMemHandle* pHandle, CUdeviceptr dptr))
ANYWARP_FUNCTION(cuIpcOpenEventHandle, , 4010, (CUevent* phEvent, CUipcEventHandle handle))
ANYWARP_FUNCTION(cuIpcOpenMemHandle, _v2, 11000, (CUdeviceptr* pdptr, CUipcMemHandle handle,
    unsigned int Flags))
ANYWARP_FUNCTION(cuMemExportToShareableHandle, , 10020, (void* shareableHandle,
    CUmemGenericAllocationHandle handle, CUmemAllocationHandleType handleType,
    unsigned long long flags))
ANYWARP_FUNCTION(cuMemImportFromShareableHandle, , 10020, (CUmemGenericAllocationHandle* handle,
    void* osHandle, CUmemAllocationHandleType shHandleType))
ANYWARP_FUNCTION(cuMemPoolExportPointer, , 11020, (CUmemPoolPtrExportData* shareData_out,
    CUdeviceptr ptr))
ANYWARP_FUNCTION(cuMemPoolExportToShareableHandle, , 11020, (void* handle_out, CUmemoryPool pool,
    CUmemAllocationHandleType handleType, unsigned long long flags))
ANYWARP_FUNCTION(cuMemPoolImportFromShareableHandle, , 11020, (CUmemoryPool* pool_out, void* handle,
    CUmemAllocationHandleType handleType, unsigned long long flags))
ANYWARP_FUNCTION(cuMemPoolImportPointer, , 11020, (CUdeviceptr* ptr_out, CUmemoryPool pool,
    CUmemPoolPtrExportData* shareData))
ANYWARP_FUNCTION_PTSZ(cuSignalExternalSemaphoresAsync, , 10000, (
    const CUexternalSemaphore* extSemArray,
    const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS* paramsArray, unsigned int numExtSems,
    CUstream stream))
ANYWARP_FUNCTION_PTSZ(cuWaitExternalSemaphoresAsync, , 10000, (
    const CUexternalSemaphore* extSemArray, const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS* paramsArray,
    unsigned int numExtSems, CUstream stream))
ANYWARP_FUNCTION(cuDeviceGetNvSciSyncAttributes, , 10020, (void* nvSciSyncAttrList, CUdevice dev,
    int flags))
ANYWARP_FUNCTION(cuCheckpointProcessCheckpoint, , 12080, (int pid,
    CUcheckpointCheckpointArgs* args))
ANYWARP_FUNCTION(cuCheckpointProcessGetRestoreThreadId, , 12080, (int pid, int* tid))
ANYWARP_FUNCTION(cuCheckpointProcessGetState, , 12080, (int pid, CUprocessState* state))
ANYWARP_FUNCTION(cuCheckpointProcessLock, , 12080, (int pid, CUcheckpointLockArgs* args))
ANYWARP_FUNCTION(cuCheckpointProcessRestore, , 12080, (int pid, CUcheckpointRestoreArgs* args))
ANYWARP_FUNCTION(cuCheckpointProcessUnlock, , 12080, (int pid, CUcheckpointUnlockArgs* args))
