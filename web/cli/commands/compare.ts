import { compareImages, differenceImage } from '../../lib/compare.ts';
import { readPng } from '../../node/read-png.ts';
import { describeDifference, findSizeMismatch } from '../../testing/snapshot.ts';
import { defineCommand, Exit, jsonOption } from '../command.ts';
import { checkPngName, writePng } from '../output.ts';
import { print, printJson } from '../terminal.ts';
import { parseTolerance, toleranceOptions } from '../tolerance.ts';

export default defineCommand({
  usage: 'A.png B.png [OPTIONS]',
  about: 'Compares the pixels of two PNG files of any kind, as 8-bit RGBA. The status is 1 if they differ.',
  operands: [2, 2],
  options: {
    ...toleranceOptions,
    output: { value: 'DIFF.png', short: 'o', help: 'Write a picture with the differing pixels in red' },
    ...jsonOption,
  },
  run(paths, values) {
    const { tolerance, maxPixels } = parseTolerance(values);
    if (values.output) checkPngName(values.output);
    const [a, b] = paths.map(readPng);
    const reason = findSizeMismatch(a, b);
    if (reason) {
      if (values.json) printJson({ match: false, reason });
      else print(reason);
      return Exit.failure;
    }

    const comparison = compareImages(a, b, { tolerance });
    const { pixels, differing, max, mean, worst } = comparison;
    const match = differing <= maxPixels;
    if (values.output) writePng(values.output, differenceImage(a, b, { tolerance }));
    if (values.json) printJson({ match, pixels, differing, max, mean, worst });
    else if (values.output !== '-') print(describeDifference(comparison, tolerance));
    return match ? Exit.success : Exit.failure;
  },
});
