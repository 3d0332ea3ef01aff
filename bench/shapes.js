// Every command on every shape, against a tenth of its size. In CPU time, which a busy machine disturbs least.
import { join } from 'node:path';
import { makeShape, SHAPES } from './make-shape.js';
import { BIN, cpuOf, reportRatio, SCRATCH } from './measure.js';

const COMMANDS = {
  diagnose: (top) => [BIN, 'diagnose', join(top, 'applied')],
  check: (top) => [BIN, 'check', join(top, 'planned')],
  review: (top) => [BIN, 'review', join(top, 'planned')],
  report: (top) => [BIN, 'report', join(top, 'applied')],
  bundle: (top) => [BIN, 'report', join(top, 'applied'), '--out', join(top, 'run.zip'), '--force'],
  engine: (top) => [join(import.meta.dirname, 'engine.js'), join(top, 'applied')],
};
const OF_A_PLAN = ['check', 'review'];

export function shapes() {
  for (const [shape, { size, says }] of Object.entries(SHAPES)) {
    const [large, small] = [size, size / 10].map((n) => join(SCRATCH, `${shape} ${n}`));
    const hasPlan = makeShape(large, shape, size);
    makeShape(small, shape, size / 10);
    const names = Object.keys(COMMANDS).filter((name) => hasPlan || !OF_A_PLAN.includes(name));
    const answers = names.map((name) => {
      const [whole, tenth] = [large, small].map((top) => cpuOf(...COMMANDS[name](top)));
      reportRatio(`${name}: ${shape}, ${size}`, [whole.ms, tenth.ms], 12, 'a tenth');
      return whole.stdout.replace(/\s+/g, ' ');
    });
    if (!answers.some((answer) => says.test(answer))) throw new Error(`No answer on ${shape} says ${says}`);
  }
}
