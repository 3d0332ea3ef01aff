import { say } from '../../model/text.ts';
import { trafficOf } from '../../trace/remote/traffic.ts';
import { itself, type FailedCheck, type Verdict } from '../verdict.ts';

/** Another apply is no way to get a log: it could create the object a second time. */
const THIS_LOG = { what: say`The debug log of this apply, if one was kept.`, commands: [] };

export function readAfterWrite(failure: FailedCheck): Verdict[] {
  const { scene, victim, breaches } = failure;
  if (!breaches.some(({ problem, path }) => problem === 'vanished' && path.length === 0)) return [];
  const exchanges = victim ? trafficOf(scene, victim) : [];
  const last = exchanges.at(-1);
  const wasWritten = exchanges.slice(0, -1).some(({ status = 0 }) => status >= 200 && status < 300);
  const notFound = wasWritten && (last?.status === 404 || /NotFound|NoSuch/.test(last?.received ?? ''));
  const grounds = [
    say`The provider reported success and returned no object.`,
    ...(notFound ? [say`The log shows the write succeed, and the read after it find nothing.`] : []),
  ];
  const settle = notFound || scene.run.commands.length > 0 ? undefined : THIS_LOG;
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
