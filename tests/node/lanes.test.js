// Loops and arrays, where neighbouring pixels go different ways.
import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { createRenderer } from 'shadescope';
import { fillScene } from '../support/fill.js';

const WIDTH = 70;
const range = (length) => Array.from({ length }, (_, index) => index);

function collatzSteps(n) {
  return n === 1 ? 0 : 1 + collatzSteps(n % 2 ? 3 * n + 1 : n / 2);
}
const fibonacci = (n) => range(n).reduce(([a, b]) => [b, a + b], [0, 1])[0];
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

/** The body of `int f(int x)`, and the same in JavaScript. */
const FUNCTIONS = {
  'a loop whose length differs by pixel': [
    'int steps = 0; for (x++; x != 1; steps++) x = x % 2 == 1 ? 3 * x + 1 : x / 2; return steps;',
    (x) => collatzSteps(x + 1),
  ],
  'variables that swap each turn': [
    'int a = 0, b = 1; for (int i = 0; i < x / 2; i++) { int t = a; a = b; b += t; } return a;',
    (x) => fibonacci(x >> 1),
  ],
  'a return from inside two loops': [
    'for (int a = 2; a < x; a++) for (int b = a; a * b <= x; b++) if (a * b == x) return a; return -1;',
    (x) => range(x).find((a) => a > 1 && x % a === 0) ?? -1,
  ],
  'an insertion sort': [
    `int a[100];
     for (int i = 0; i < 100; i++) {
       int j = i, value = (i * x + 7) % 101;
       for (; j > 0 && a[j - 1] > value; j--) a[j] = a[j - 1];
       a[j] = value;
     }
     return a[x];`,
    (x) =>
      range(100)
        .map((i) => (i * x + 7) % 101)
        .sort((a, b) => a - b)[x],
  ],
  'an array starts as zeros in every pixel': [
    'int a[200]; int sum = a[x] + a[max(x - 4, 0)] + a[(x + 6) % 70]; a[x] = 5; return sum + a[x];',
    () => 5,
  ],
  'a read out of range is clamped': [
    'const int a[3] = int[](10, 20, 30); return a[(x - 35) * (x < 30 || x > 40 ? 60000000 : 1)];',
    (x) => 10 + 10 * clamp(x - 35, 0, 2),
  ],
  'a write out of range stays in its own array': [
    `struct S { int before; int a[2]; int after; } s = S(1, int[](2, 3), 4);
     s.a[x - 35] = 9;
     return s.before * 1000 + s.a[0] * 100 + s.a[1] * 10 + s.after;`,
    (x) => (x <= 35 ? 1934 : 1294),
  ],
  'a table that changes between two reads': [
    'int a[3] = int[](1, 2, 3); int first = a[x % 3]; a[1] = 7; return 10 * first + a[x % 3];',
    (x) => [11, 27, 33][x % 3],
  ],
  'a counter that is read after pixels have left on different turns': [
    'int i = 0; for (; i < 50; i++) if (i * i > 9 * x) break; return i;',
    (x) => range(50).find((i) => i * i > 9 * x),
  ],
  'a hash of cells that are wider than a quad, and of some that are narrower': [
    `int sum = 0;
     for (int size = 1; size < 41; size++) {
       int h = int(float(x) / float(size));
       for (int i = 0; i < 12; i++) h = (h * h + size + i) & 1023;
       if (x % 9 < size) sum += h * (x & 3);
     }
     return sum;`,
    (x) => {
      const hash = (size) => range(12).reduce((h, i) => (h * h + size + i) & 1023, Math.floor(x / size));
      return range(41).reduce((sum, size) => sum + (x % 9 < size ? hash(size) * (x & 3) : 0), 0);
    },
  ],
  'work that only a later branch needs': [
    `int h = x, early = 0;
     for (int i = 0; i < 20; i++) { h = (5 * h + i) & 255; if (i == 3) early = h; }
     if (x % 23 > 17) for (int i = 0; i < 8; i++) early += h * i + (early & 7);
     return early;`,
    (x) => {
      const after = (turns) => range(turns).reduce((h, i) => (5 * h + i) & 255, x);
      return range(x % 23 > 17 ? 8 : 0).reduce((sum, i) => sum + after(20) * i + (sum & 7), after(4));
    },
  ],
  'a counted loop that only some pixels enter': [
    'int sum = x; if (x % 7 < 2) for (int i = 0; i < 90; i++) sum += i * x; return sum;',
    (x) => (x % 7 < 2 ? x + 4005 * x : x),
  ],
  'what a variable held on the last turn of a counted loop': [
    'int before = 0; for (int i = 0; i < 90; i++) { before = x; x += 3; } return before;',
    (x) => x + 89 * 3,
  ],
  'a negation that undoes the last turn of a counted loop': [
    'for (int i = 0; i < 91; i++) x = -x; return -x;',
    (x) => x,
  ],
  'a loop that some pixels never enter, with a test that has an effect': [
    'int tests = 0, turns = 0; while (++tests < x - 30) turns++; return 100 * tests + turns;',
    (x) => 101 * Math.max(x - 30, 1) - 1,
  ],
  'work that is the same on every turn of an inner loop, or of both': [
    `int sum = 0;
     for (int i = 0; i < x % 5; i++)
       for (int j = 0; j < x % 7; j++) if (j != 2) sum += x * x + (x * x + i) * (i + 1) + j;
     return sum;`,
    (x) =>
      range(x % 5)
        .flatMap((i) => range(x % 7).map((j) => (j === 2 ? 0 : x * x + (x * x + i) * (i + 1) + j)))
        .reduce((a, b) => a + b, 0),
  ],
  'a uint as a float, with and without its top bit': [
    `uint n = uint(x) << 25;
     return int((float(n >> 1) + float(n & 0xf0000000u) + float(n & 0x70000000u)) / 16777216.0);`,
    (x) => x + ((2 * x) & 0xf0) + ((2 * x) & 0x70),
  ],
  'signed division by constants': [
    'int n = (x - 35) * 61356675; return (n / 7 ^ n / 16 ^ n / 1000003) & 65535;',
    (x) => [7, 16, 1000003].reduce((all, d) => all ^ (((x - 35) * 61356675) / d), 0) & 65535,
  ],
  'unsigned division by constants': [
    'uint n = ~uint(x * 30000001); return int((n / 3u ^ n / 641u ^ n / 4000000000u) & 65535u);',
    (x) => [3, 641, 4e9].reduce((all, d) => all ^ ((2 ** 32 - 1 - x * 30000001) / d), 0) & 65535,
  ],
  'adding zero turns -0 into 0': [
    'float zero = float(x - 35) * 0.0; return int(1.0 / zero < 0.0) + 2 * int(1.0 / (zero + 0.0) < 0.0);',
    (x) => +(x < 35),
  ],
  'choosing by a comparison takes the second where the two are equal or unordered': [
    `float a = x < 35 ? 0.0 : sqrt(float(-x)), b = -float(x / 35), low = a < b ? a : b, high = a < b ? b : a;
     return int(1.0 / low < 0.0) + 2 * int(1.0 / high > 0.0) + 4 * int(isnan(high));`,
    (x) => (x < 35 ? 3 : 5),
  ],
  'floor of a neighbouring cell, and of a point between cells': [
    'float cell = floor(float(x) / 4.0); return int(floor(cell * 3.0 - 1.0) * 1000.0 + floor(cell * 0.5) * 2.0);',
    (x) => ((x >> 2) * 3 - 1) * 1000 + (x >> 3) * 2,
  ],
  'signs that sums and products take in': [
    `float a = float(x - 35), b = float(x % 9);
     return int((-a + b) + 3.0 * (b + -a) + (a - -b) * 100.0 + -a * 7.0 + abs(a) * abs(a) + abs(a) * a);`,
    (x) => {
      const [a, b] = [x - 35, x % 9];
      return 4 * (b - a) + (a + b) * 100 - 7 * a + a * a + Math.abs(a) * a;
    },
  ],
  'a chain of min is NaN only if all of it is': [
    `vec3 v = sqrt(vec3((x >> 0 & 1) * 10, (x >> 1 & 1) * 26, (x >> 2 & 1) * 50) - 1.0);
     float least = min(min(v.z, v.y), v.x);
     return isnan(least) ? -1 : int(least);`,
    (x) => (x & 1 ? 3 : x & 2 ? 5 : x & 4 ? 7 : -1),
  ],
  'chains of min and of max over NaNs that share no bit of their fractions': [
    `vec3 v = intBitsToFloat(ivec3(0x7f800001 + x, 0x7fc00000, x < 35 ? 0x7fa00000 : 0));
     return int(isnan(min(min(v.x, v.y), v.z))) + 2 * int(isnan(max(-v.z, max(v.y, abs(v.x)))));`,
    (x) => (x < 35 ? 3 : 0),
  ],
  'a chain of max that joins another gives its first zero, and passes over a NaN': [
    `vec3 v = vec3(float(x % 2 * 2 - 1) * 0.0, float(x / 2 % 2 * 2 - 1) * 0.0, sqrt(float(x - 35)) * 0.0 - 1.0);
     vec3 w = sqrt(vec3(x % 3 - 1, x % 5 - 1, x % 7 - 1) * vec3(9, 16, 25));
     return int(1.0 / max(v.x, max(v.y, v.z)) < 0.0) + 2 * int(floor(min(max(w.x, max(w.y, w.z)), 99.0)));`,
    (x) => {
      const roots = [9 * ((x % 3) - 1), 16 * ((x % 5) - 1), 25 * ((x % 7) - 1)].filter((n) => n >= 0);
      return +(x % 2 === 0) + 2 * (roots.length ? Math.floor(Math.sqrt(Math.max(...roots))) : 99);
    },
  ],
  'a loop of exactly the greatest length': [
    'int sum = 0; for (int i = 0; i < (x == 3 ? 100000 : x); i++) sum++; return sum;',
    (x) => (x === 3 ? 100000 : x),
  ],
};

const HEAVY = 'x = x / (i | 1) + int(100.0 * sin(float(x))); '.repeat(300);

/** Each is refused at its second line. */
const ENDLESS = {
  'with no effect': 'int i;\nwhile (true) {}',
  'in one pixel alone': 'int i = 0;\nwhile (x == 41) i++;',
  'one turn too long': 'int i = 0;\nwhile (i < 2000001 + x - x) i++;',
  'around a loop that ends': 'int i;\nfor (;;)\nfor (i = 0; i < 50 + x; i++) {}',
  'inside a loop that ends': 'for (int i = 0; i < 50 + x; i++)\nwhile (i == 7) {}',
  'with a heavy body': `int i = 0;\nfor (; i >= 0 || x != 0; i = i + 1 & 255) { ${HEAVY} }`,
};

const sceneOf = (body) =>
  fillScene(`int f(int x) { ${body} }\nvoid main() { fragColor = vec4(f(int(gl_FragCoord.x))); }`, {
    width: WIDTH,
    height: 1,
  });

for (const executor of ['compiled', 'interpreter']) {
  const renderer = await createRenderer({ threads: 1, executor });
  after(() => renderer.dispose());

  describe(executor, () => {
    for (const [name, [body, reference]] of Object.entries(FUNCTIONS)) {
      test(name, async () => {
        const { values } = await renderer.analyze(sceneOf(body));
        assert.deepEqual(
          range(WIDTH).map((x) => values[4 * x]),
          range(WIDTH).map(reference),
        );
      });
    }

    test("a hash of each grid cell reaches all of a picture's pixels, where quads hang over its edge", async () => {
      const [width, height, rounds] = [141, 67, 12];
      const source = `void main() {
        ivec2 cell = ivec2(floor(vec2(gl_FragCoord.x + 2.0 * gl_FragCoord.y, gl_FragCoord.y) * 0.125));
        int hash = cell.x;
        for (int i = 0; i < ${rounds}; i++) hash = (hash * 31 + cell.y) % 251 ^ i;
        fragColor = vec4(float(hash & 255) / 255.0, 0.0, 0.0, 1.0);
      }`;
      const expected = range(width * height).map((at) => {
        const [x, y] = [(at % width) + 0.5, height - Math.floor(at / width) - 0.5];
        return range(rounds).reduce((hash, i) => ((hash * 31 + (y >> 3)) % 251) ^ i, (x + 2 * y) >> 3);
      });
      for (const samples of [1, 4]) {
        const { data } = await renderer.render(fillScene(source, { width, height, samples }));
        assert.deepEqual(
          expected.map((_, at) => data[4 * at]),
          expected,
        );
      }
    });

    for (const [name, body] of Object.entries(ENDLESS)) {
      test(`an endless loop is refused: ${name}`, async () => {
        const refusal = { name: 'ShaderError', kind: 'limit', line: 7 };
        await assert.rejects(renderer.render(sceneOf(`${body} return x;`)), refusal);
      });
    }

    test('a shader with no inputs and no outputs still keeps its values from turn to turn', async () => {
      const seeking = (last) =>
        fillScene(
          `uniform int first;
           void main() { int a[99]; a[first] = 7; a[7] = 9; for (int i = first; i != ${last}; i = a[i]) {} }`,
          { params: { first: 3 } },
        );
      await renderer.render(seeking(9));
      await assert.rejects(renderer.render(seeking(8)), { name: 'ShaderError', kind: 'limit' });
    });

    test('a discarded pixel does not go on to a loop that would never end', async () => {
      const { counts } = await renderer.analyze(
        sceneOf('if (x % 2 == 1) discard; while (x != 0) x -= 2; return 1;'),
      );
      assert.equal(counts.covered, WIDTH / 2);
    });
  });
}
