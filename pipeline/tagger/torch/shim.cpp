//go:build torch

#include "shim.h"

#include <ATen/Parallel.h>
#include <ATen/core/Tensor.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/lstm.h>
#include <ATen/ops/zeros.h>
#include <ATen/TensorOperators.h>
#include <c10/core/GradMode.h>
#include <c10/util/accumulate.h>

#include <cstring>
#include <memory>
#include <vector>

// What backward needs of a forward pass. It holds no memory of Go's.
struct zm_pass {
  std::vector<at::Tensor> weights;
  at::Tensor inputs, scores;
};

namespace {

// An exception must not cross into Go.
template <typename Body> char *guarded(Body body) {
  try {
    // Go shares the work out among its own threads. The setting is per thread.
    if (at::get_num_threads() != 1) at::set_num_threads(1);
    body();
    return nullptr;
  } catch (const c10::Error &error) {
    return strdup(error.what_without_backtrace());
  } catch (const std::exception &error) {
    return strdup(error.what());
  } catch (...) {
    return strdup("unknown C++ exception");
  }
}

at::Tensor view(const float *data, at::IntArrayRef sizes) {
  return at::from_blob(const_cast<float *>(data), sizes, at::kFloat);
}

at::Tensor take(const float *data, at::IntArrayRef sizes, bool copy) {
  return view(data, sizes).to(at::Device(zm_cuda() ? at::kCUDA : at::kCPU), at::kFloat, false, copy);
}

}  // namespace

int zm_cuda(void) {
  static const bool found = [] {
    bool has = false;
    free(guarded([&] { has = at::detail::getCUDAHooks().hasCUDA(); }));
    return has;
  }();
  return found;
}

char *zm_forward(zm_shape shape, const float *weights, int64_t weight_count, const float *inputs,
                 int64_t steps, int64_t batch, const float *mask, float *scores, zm_pass **kept) {
  return guarded([&] {
    const bool training = kept != nullptr;
    c10::AutoGradMode mode(training);
    auto pass = std::make_unique<zm_pass>();
    const at::Tensor all = take(weights, {weight_count}, training);
    int64_t used = 0;
    auto next = [&](at::IntArrayRef sizes) {
      const int64_t count = c10::multiply_integers(sizes);
      pass->weights.push_back(all.narrow(0, used, count).view(sizes).detach().requires_grad_(training));
      used += count;
      return pass->weights.back();
    };

    const int64_t gates = 4 * shape.hidden, width = shape.directions * shape.hidden;
    std::vector<at::Tensor> cells;
    for (int64_t d = 0; d < shape.directions; d++) {
      cells.push_back(next({gates, shape.inputs}));
      cells.push_back(next({gates, shape.hidden}));
      cells.push_back(next({gates}));
      cells.push_back(at::zeros({gates}, all.options()));  // libtorch's second bias
    }
    const at::Tensor output = next({shape.outputs, width}), bias = next({shape.outputs});

    pass->inputs = take(inputs, {steps, batch, shape.inputs}, training).requires_grad_(training);
    const at::Tensor start = at::zeros({shape.directions, batch, shape.hidden}, all.options());
    at::Tensor states = std::get<0>(
        at::lstm(pass->inputs, {start, start}, cells, true, 1, 0.0, training, shape.directions == 2, false));
    if (mask) states = states * take(mask, {steps, batch, width}, training);
    pass->scores = at::linear(states, output, bias);
    view(scores, {steps, batch, shape.outputs}).copy_(pass->scores.detach());
    if (training) *kept = pass.release();
  });
}

char *zm_backward(zm_pass *pass, const float *d_scores, float *d_weights, float *d_inputs) {
  return guarded([&] {
    pass->scores.backward(take(d_scores, pass->scores.sizes(), true));
    for (const at::Tensor &weight : pass->weights) {
      view(d_weights, weight.sizes()).copy_(weight.grad());
      d_weights += weight.numel();
    }
    view(d_inputs, pass->inputs.sizes()).copy_(pass->inputs.grad());
  });
}

void zm_free(zm_pass *pass) { delete pass; }
