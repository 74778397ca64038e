import { describe, expect, it } from 'vitest';
import { coverageOf } from '../../../../../shared/programme/coverage/coverage';
import { readMachineList } from '../../../../../shared/programme/coverage/list/read';
import { countInDoubt } from '../../../../../shared/programme/coverage/reach';
import { programmeOf } from '../../../../../shared/programme/programme';
import { readProject } from '../../../../../shared/project/read/project';
import { codeIn } from '../../../../support/code';
import { covering } from '../../../../support/coverage';
import { machineRow } from '../../../../support/machines';
import { arcId, legacy, otherSubscription, project, schedule, vmId } from '../../../../support/projects';

const prod = { tags: { ring: ['prod'] } };
const two = { tags: { ring: ['prod'], team: ['erp', 'web'] } };
const scoped = (scope, changes = {}) => schedule({ scopes: [scope], ...changes });
const noId = { id: undefined, name: 'a', type: 'vm', resourceGroup: 'rg-app' };
const linuxOnly = { linux: { classifications: ['Security'] } };

describe('a machine', () => {
  it.each([
    ['named in another case', schedule({ machines: [vmId('A', 'RG-APP')] }), {}, 'covered'],
    [
      'of that name in another group',
      schedule({ machines: [vmId('a', 'rg-dr'), vmId('b')] }),
      { id: vmId('b') },
      'unknown unlisted',
    ],
    ['named, and listed without its ID', schedule({ machines: [vmId('a')] }), noId, 'covered'],
    [
      'named, and listed without its group',
      schedule({ machines: [vmId('a')] }),
      { ...noId, resourceGroup: '' },
      'unknown resourceGroup',
    ],
    ['with a tag name in another case', scoped(prod), { tags: { RING: 'prod' } }, 'covered'],
    ['with a tag value in another case', scoped(prod), { tags: { ring: 'Prod' } }, 'uncovered'],
    ['with one of All tags', scoped(two), {}, 'uncovered'],
    ['with All tags', scoped(two), { tags: { ring: 'prod', team: 'web' } }, 'covered'],
    ['with one of Any tags', scoped({ ...two, tagOperator: 'Any' }), {}, 'covered'],
    [
      'in the group and region',
      scoped({ resourceGroups: ['RG-app'], locations: ['West Europe'] }),
      {},
      'covered',
    ],
    ['in another region', scoped({ locations: ['uksouth'] }), {}, 'uncovered'],
    ['in another subscription', scoped({ ...prod, subscriptions: [otherSubscription] }), {}, 'uncovered'],
    [
      'of a system without updates',
      schedule({ machines: [vmId('a')], ...linuxOnly }),
      { osType: 'Windows' },
      'uncovered',
    ],
    [
      'whose system is unknown, where it matters',
      scoped(prod, linuxOnly),
      { osType: undefined },
      'unknown os',
    ],
    ['whose system is unknown, where it does not', scoped(prod), { osType: undefined }, 'covered'],
    ['whose tags are unknown', scoped(prod), { tags: undefined }, 'unknown tags'],
    [
      'whose tags are unknown, in another group',
      scoped({ ...prod, resourceGroups: ['x'] }),
      { tags: undefined },
      'uncovered',
    ],
    ['whose subscription is unknown', scoped(prod), noId, 'unknown subscription'],
    [
      'whose patch settings are unknown',
      scoped(prod),
      { bypassSafetyChecks: undefined },
      'unknown patch-settings',
    ],
    ['without the flag', scoped(prod), { bypassSafetyChecks: '' }, 'misconfigured'],
    ['in another mode', scoped(prod), { patchMode: 'ImageDefault' }, 'misconfigured'],
    ['under Arc', scoped(prod), { id: arcId('a'), patchMode: '', bypassSafetyChecks: '' }, 'covered'],
    [
      'of an expired schedule',
      scoped(prod, { start: '2025-01-01T22:00', end: '2026-12-31T00:00' }),
      {},
      'uncovered',
    ],
    ['of the retired service', legacy({ machines: [vmId('a')], ...linuxOnly }), {}, 'uncovered'],
    ['of a schedule without dates', scoped(prod, { timeZone: 'Nowhere' }), {}, 'unknown dates'],
    [
      'that an expression may mean',
      schedule({ machines: [{ key: 'x', expression: 'module.x.id' }] }),
      {},
      'unknown targets',
    ],
  ])('%s', (_, entry, changes, state) => {
    expect(covering({ schedules: [entry], rows: [machineRow('a', changes)] }).states.a).toBe(state);
  });

  it('has the earliest window of its schedules next', () => {
    const daily = scoped(prod, {
      name: 'daily',
      start: '2027-01-05T03:00',
      recurrence: { kind: 'daily', interval: 1 },
    });
    const [{ next, members }] = covering({
      schedules: [scoped(prod), daily],
      rows: [machineRow('a')],
    }).statuses;
    expect(members.map(({ schedule }) => schedule.name)).toEqual(['prod', 'daily']);
    expect(next.start).toBe(Date.parse('2027-01-05T02:00Z'));
  });

  it('is named in its finding, at its line of the list, with what to do', () => {
    const rows = [machineRow('a', { patchMode: '' }), machineRow('b', { tags: { ring: 'Prod' } })];
    const { found } = covering({ schedules: [scoped(prod)], rows });
    expect(found('machine-patch-mode')).toMatchObject([
      { machine: 'a', origin: { file: 'list.json', line: 2 } },
    ]);
    expect(found('machine-patch-mode')[0].message).toMatch(
      /patch a:.*patch_mode = "AutomaticByPlatform" and bypass_platform_safety_checks_on_user_schedule_enabled = true$/,
    );
    expect(found('machine-uncovered')).toMatchObject([
      { machine: 'b', message: expect.stringMatching(/patches b\..*"Prod".*"prod".*assume/) },
    ]);
  });

  it('is not told to respell a tag that a scope has as it is', () => {
    const schedules = [scoped({ tags: { ring: ['prod', 'Prod'], team: ['erp'] } })];
    expect(covering({ schedules, rows: [machineRow('a')] }).found('machine-uncovered')).toMatchObject([
      { message: expect.stringContaining('Add it, or a scope') },
    ]);
  });

  it('counts once among those that a schedule may take in, however much is unknown', () => {
    const rows = [
      machineRow('a'),
      machineRow('b', { tags: undefined, osType: undefined }),
      machineRow('c', { tags: {} }),
    ];
    const programme = programmeOf('', readProject(project([scoped(prod)])), codeIn({}));
    const reach = coverageOf(programme, readMachineList(JSON.stringify(rows), 'list')).reachOf(
      programme.members[0],
    );
    expect([reach.count, countInDoubt(reach)]).toEqual([1, 1]);
  });

  it('shares one finding with the others that are unknown for the same cause', () => {
    const rows = ['a', 'b'].map((name) => machineRow(name, { tags: undefined, patchMode: undefined }));
    const messages = covering({ schedules: [scoped(prod)], rows })
      .found('machine-unknown')
      .map(({ message }) => message);
    expect(messages).toEqual([
      expect.stringMatching(/a and b.*tag/),
      expect.stringMatching(/a and b.*patch settings/),
    ]);
  });
});

it('matches again only the schedule that was edited', () => {
  const inCode = codeIn({});
  const rows = Array.from({ length: 100 }, (_, index) =>
    machineRow(`m${index}`, { tags: { slot: String(index % 33) } }),
  );
  const listed = readMachineList(JSON.stringify(rows), 'list');
  const slot = (name, value) => scoped({ tags: { slot: [value] } }, { name });
  const file = project([slot('a', '0'), slot('b', '1')]);
  const [before, after] = [file, { ...file, schedules: [file.schedules[0], slot('b', '32')] }].map((each) => {
    const programme = programmeOf('', readProject(each), inCode);
    const coverage = coverageOf(programme, listed);
    return {
      reach: coverage.reachOf(programme.members[0]),
      machines: coverage.machinesOf(programme.members[1]),
    };
  });
  expect(after.reach).toBe(before.reach);
  expect(after.machines.map(({ name }) => name)).toEqual(['m32', 'm65', 'm98']);
});
