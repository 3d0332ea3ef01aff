import { expect, test } from 'vitest';
import { string } from '../../../shared/model/value.ts';
import { equivalence } from '../../../shared/values/equivalence.ts';

test.each([
  ['1h30m', '5400'],
  ['1.5h', '1h30m0s'],
  ['30m', '1800'],
  ['7d', '168h'],
  ['1500ms', '1.5s'],
  ['2000m', '2'],
  ['1024Mi', '1Gi'],
  ['0.5Gi', '512Mi'],
  ['2027-06-30', '2027-06-30 00:00:00+00'],
  ['March 31, 2027', '2027-03-31 00:00:00+00'],
  ['1-Sep-2027 12:00', '2027-09-01T12:00:00Z'],
  ['2027-06-30T12:00:00+02:00', '2027-06-30 10:00:00+00'],
  ['10.0.0.7/32', '10.0.0.7'],
])('%s is another spelling of %s', (written, returned) => {
  expect(equivalence(string(written), string(returned))).toBe('spelling');
});

test.each([
  ['30m0s', '30s'],
  ['1G', '1Gi'],
  ['2027-02-28 18:00:00+00', '2027-02-28'],
  ['2027-06-30 10:00:00+02', '2027-06-30 10:00:00+00'],
  ['10.0.0.0/24', '10.0.0.0'],
])('%s is not %s', (written, returned) => {
  expect(equivalence(string(written), string(returned))).toBeUndefined();
});
