target_sources(dartfield PRIVATE thin/calls.cpp thin/cpu_thin.cpp thin/radius_search.cpp)
if(DARTFIELD_HAS_CUDA)
    target_sources(dartfield PRIVATE thin/cuda_thin.cu)
endif()
