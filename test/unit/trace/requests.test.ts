import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { logRecords } from '../../../shared/formats/log/records.ts';
import { groupBy } from '../../../shared/model/collections.ts';
import type { LogRecord } from '../../../shared/model/log.ts';
import { requesterIn } from '../../../shared/trace/remote/requesters.ts';
import { requestLogOf } from '../../support/applies.ts';
import { workdirOf } from '../../support/cases.ts';
import { investigationOf } from '../../support/diagnose.ts';
import { recorded } from '../../support/readings.ts';

async function exchangesIn(log: string, requester?) {
  const records: LogRecord[] = [];
  for await (const batch of logRecords(Readable.from([log]), 'debug.log', requester)) records.push(...batch);
  return [
    ...groupBy(
      records.filter(({ http }) => http),
      ({ http }) => http.exchange,
    ).values(),
  ];
}

async function exchangesOf(name: string) {
  const { scene } = await investigationOf(workdirOf(name));
  return exchangesIn(recorded(name, 'debug.log'), requesterIn(scene.run));
}

/** The resources that the exchanges of an operation are tied to. */
const askersOf = (exchanges: LogRecord[][], operation: string) => [
  ...new Set(exchanges.flat().flatMap(({ http, resource }) => (http.operation === operation && resource) || [])),
];

test('a body goes to the request whose operation it names, though another was sent first', async () => {
  const exchanges = await exchangesOf('api-group-in-new-subnets');
  const named = exchanges.flat().flatMap(({ http, text }) => {
    const answered = /<(?!Error)(\w+)Response\b/.exec(text)?.[1];
    return answered ? [[http.operation.split('/')[1], answered]] : [];
  });
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter(([asked, answered]) => asked !== answered)).toEqual([]);
});

test.each([
  ['pricing-rules-publish', 's3/PutObject', ['aws_s3_bucket_object.rules']],
  ['api-group-in-new-subnets', 'sns/CreateTopic', ['aws_sns_topic.scaling']],
  // A provider makes it for itself, while a resource of another provider is being applied.
  ['vendor-stack-upgrade', 'ec2/DescribeAccountAttributes', []],
  // Its response names the role's policies.
  ['ledger-table-consumers', 'iam/ListRolePolicies', ['module.auditor.aws_iam_role.this']],
])('%s: %s is tied to %j', async (name, operation, askers) => {
  expect(askersOf(await exchangesOf(name), operation)).toEqual(askers);
});

test('creating a subnet is no request of its network', async () => {
  const exchanges = await exchangesOf('api-group-in-new-subnets');
  expect(askersOf(exchanges, 'ec2/DescribeVpcs')).toEqual([expect.stringMatching(/^aws_vpc\./)]);
  expect(askersOf(exchanges, 'ec2/CreateSubnet').filter((asker) => !asker.startsWith('aws_subnet.'))).toEqual([]);
});

test('a refused request that is sent again is a retry, and polling is none', async () => {
  const exchanges = await exchangesIn(
    requestLogOf([
      [0, 'POST /things', '{"name":"left"}'],
      [1, 400, '{"code":"ThrottlingException"}'],
      [2, 'POST /things', '{"name":"left"}'],
      [3, 200, '{}'],
      [4, 'GET /things/left', ''],
      [5, 200, '{}'],
      [6, 'GET /things/left', ''],
      [7, 200, '{}'],
    ]),
  );
  expect(exchanges.map(([request, response]) => [request.http.retry, response.http.throttled])).toEqual([
    [undefined, true],
    [true, undefined],
    [undefined, undefined],
    [undefined, undefined],
  ]);
});

test.each([
  ['chat-webhook-setup', ['POST /webhooks']],
  ['storefront-certificate', ['acm/RequestCertificate', 'acm/DescribeCertificate']],
])('%s: a finding quotes only the requests that carry its attribute', async (name, operations) => {
  const { findings } = (await investigationOf(workdirOf(name))).overview;
  expect(findings[0].exchanges.map(({ operation }) => operation)).toEqual(operations);
});
