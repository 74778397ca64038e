import { describe, expect, it } from 'vitest';
import { refusalOf } from '../support/azure-refusals';
import { now } from '../support/projects';

// No export should ever meet these refusals, so nothing else shows that the mock makes them.
describe('the mock, for a maintenance window in Sydney', () => {
  it.each([
    [{ startDateTime: '2027-10-03 02:30' }, 'The start is a time that the clocks skip.'],
    [{ startDateTime: '2027-10-03 03:00' }, undefined],
    [{ startDateTime: '2020-01-01 22:00', expirationDateTime: '2027-01-01 10:59' }, 'The expiry has passed.'],
    [{ startDateTime: '2020-01-01 22:00', expirationDateTime: '2027-01-01 11:01' }, undefined],
  ])('answers %j with %s', (times, refusal) => {
    const maintenanceWindow = { ...times, timeZone: 'AUS Eastern Standard Time' };
    expect(refusalOf('/maintenanceconfigurations/prod', { maintenanceWindow }, new Map(), now)).toBe(refusal);
  });
});
