// The C face of libtorch. A function that can fail returns NULL, or else a message
// that the caller frees.
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct zm_pass zm_pass;

typedef struct {
  int64_t inputs, hidden, directions, outputs;
} zm_shape;

char *zm_forward(zm_shape shape, const float *weights, int64_t weight_count, const float *inputs,
                 int64_t steps, int64_t batch, const float *mask, float *scores, zm_pass **pass);
char *zm_backward(zm_pass *pass, const float *d_scores, float *d_weights, float *d_inputs);
void zm_free(zm_pass *pass);
int zm_cuda(void);

#ifdef __cplusplus
}
#endif
