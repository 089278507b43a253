#include "texture/anisotropy.h"

#include "texture/rules.h"

/* The footprints of a quad's four lanes. Each is the parallelogram of the steps to the next pixels. */
typedef struct slant {
    ss_f4 texels[2][2]; /* by way and axis, at level 0 */
    ss_f4 rho;          /* the longer one's length */
    ss_f4 along[2];     /* that step, in coordinates */
    ss_f4 ratio;        /* of length to width, as far as the sampler allows */
    ss_f4 reads, lambda;
} slant;

static slant slant_of(const ss_binding *binding, const ss_lookup *lookup, const ss_row *arguments,
                      uint32_t quad) {
    const ss_row *rest = arguments + ss_coordinate_count(lookup->kind);
    const ss_level *base = binding->texture->levels;
    slant it;
    ss_f4 steps[2][2], squares[2] = {0};
    for (int axis = 0; axis < 2; axis++) {
        ss_f4 pixels[4];
        ss_f4_spread(arguments[axis].f4[quad], pixels);
        for (int way = 0; way < 2; way++) {
            bool is_given = lookup->mode == SS_LOOKUP_GRADIENT;
            steps[way][axis] =
                is_given ? rest[2 * way + axis].f4[quad] : (ss_f4)(pixels[1 + way] - pixels[0]);
            it.texels[way][axis] = steps[way][axis] * (float)(axis ? base->height : base->width);
            squares[way] += it.texels[way][axis] * it.texels[way][axis];
        }
    }
    ss_f4 longest = ss_f4_max(ss_f4_max((ss_f4){0}, squares[0]), squares[1]);
    ss_f4 area = ss_f4_abs(it.texels[0][0] * it.texels[1][1] - it.texels[0][1] * it.texels[1][0]);
    it.rho = ss_f4_sqrt(longest);
    it.ratio = ss_f4_within(longest / area, 1, binding->sampler.max_anisotropy);
    it.lambda = ss_log2(it.rho / it.ratio);
    if (lookup->has_bias) it.lambda += rest->f4[quad];
    /* More than one read a texel would add nothing. */
    it.reads = ss_f4_min(ss_f4_nearest(it.ratio), ss_f4_max(ss_f4_splat(1), ss_f4_ceil(it.rho)));
    for (int axis = 0; axis < 2; axis++)
        it.along[axis] = ss_f4_where(it.reads > 1.0f,
                                     ss_f4_select(squares[0] >= squares[1], steps[0][axis], steps[1][axis]));
    return it;
}

static ss_lookup with_given_level(const ss_lookup *lookup) {
    ss_lookup plain = *lookup;
    plain.mode = SS_LOOKUP_LOD;
    plain.has_bias = false;
    return plain;
}

void ss_sample_anisotropic(const ss_binding *binding, const ss_lookup *lookup, const ss_row *arguments,
                           ss_row *results, uint32_t lanes) {
    uint32_t quads = lanes / 4, count = ss_coordinate_count(lookup->kind);
    ss_row given[4], middle[2], along[2], reads, one[4]; /* `results` may be `arguments` */
    ss_f4 most = ss_f4_splat(1);
    for (uint32_t quad = 0; quad < quads; quad++) {
        slant it = slant_of(binding, lookup, arguments, quad);
        for (int axis = 0; axis < 2; axis++) {
            middle[axis].f4[quad] = arguments[axis].f4[quad];
            along[axis].f4[quad] = it.along[axis];
        }
        if (count > 2) given[2].f4[quad] = arguments[2].f4[quad];
        given[count].f4[quad] = it.lambda;
        reads.f4[quad] = it.reads;
        most = ss_f4_max(most, it.reads);
    }

    /* Each read is at the middle of an equal share of the length. A lane drops those past its own number. */
    ss_lookup plain = with_given_level(lookup);
    for (int turn = 0; ss_i4_any(most > (float)turn); turn++) {
        for (uint32_t quad = 0; quad < quads; quad++) {
            ss_f4 share = ((float)turn + 0.5f) / reads.f4[quad] - 0.5f;
            for (int axis = 0; axis < 2; axis++)
                given[axis].f4[quad] = middle[axis].f4[quad] + share * along[axis].f4[quad];
        }
        ss_sample(binding, &plain, given, turn ? one : results, lanes);
        for (uint32_t quad = 0; turn && quad < quads; quad++) {
            SS_UNROLL for (int i = 0; i < 4; i++) results[i].f4[quad] = ss_f4_select(
                reads.f4[quad] > (float)turn, results[i].f4[quad] + one[i].f4[quad], results[i].f4[quad]);
        }
    }
    for (uint32_t quad = 0; quad < quads; quad++) {
        SS_UNROLL for (int i = 0; i < 4; i++) results[i].f4[quad] /= reads.f4[quad];
    }
}

void ss_explain_anisotropic(const ss_binding *binding, const ss_lookup *lookup, const ss_row *arguments,
                            uint32_t lane, ss_read_report *report) {
    uint32_t count = ss_coordinate_count(lookup->kind);
    slant it = slant_of(binding, lookup, arguments, 0);
    ss_word given[4][4];
    for (uint32_t i = 0; i <= count; i++) ss_f4_store(given[i], i < count ? arguments[i].f4[0] : it.lambda);
    ss_lookup plain = with_given_level(lookup);
    ss_explain_sample(binding, &plain, (const ss_word(*)[4])given, lane, report);
    for (int axis = 0; axis < 2; axis++) {
        report->dx[axis] = it.texels[0][axis][lane];
        report->dy[axis] = it.texels[1][axis][lane];
    }
    report->rho = it.rho[lane];
    report->bias = lookup->has_bias ? arguments[count].f[lane] : 0;
    report->anisotropy = it.ratio[lane];
    report->read_count = (uint32_t)it.reads[lane];

    ss_row results[4];
    ss_sample_anisotropic(binding, lookup, arguments, results, 4);
    for (int i = 0; i < 4; i++) report->result[i].i = results[i].i[lane];
}
