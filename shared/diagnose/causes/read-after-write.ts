import { settleByLog } from '../advice/gaps.ts';
import { trafficOf } from '../trace/traffic.ts';
import { itself, type Failure, type Verdict } from '../verdict.ts';

export function readAfterWrite(failure: Failure): Verdict[] {
  const { scene, victim, breaches } = failure;
  if (!breaches.some(({ problem, path }) => problem === 'vanished' && path.length === 0)) return [];
  const exchanges = victim ? trafficOf(scene, victim) : [];
  const last = exchanges.at(-1);
  const wasWritten = exchanges.slice(0, -1).some(({ status = 0 }) => status >= 200 && status < 300);
  const notFound = wasWritten && (last?.status === 404 || /NotFound|NoSuch/.test(last?.received ?? ''));
  const grounds = [
    'The provider reported success and returned no object.',
    ...(notFound ? ['The log shows the write succeed, and the read after it find nothing.'] : []),
  ];
  const settle = notFound || scene.run.commands.length > 0 ? undefined : settleByLog(scene);
  return [
    {
      cause: 'read-after-write',
      confidence: notFound ? 'proven' : 'likely',
      origin: itself(failure),
      grounds,
      exchanges,
      settle,
    },
  ];
}
