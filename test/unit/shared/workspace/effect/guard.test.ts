import { describe, expect, it } from 'vitest';
import { edit } from '../../../../../shared/workspace/edit/edit';
import { plainText } from '../../../../../shared/workspace/effect/words';
import { fleet } from '../../../../support/effect';
import { now, project, schedule } from '../../../../support/projects';
import { editOfProject, rewritten, workspaceIn } from '../../../../support/rewrite';
import { scoped } from '../../../../support/scoped';

const machines = fleet('dev-1', 'prod-1', 'prod-lin');
const said = ({ objections }) => objections.map(({ kind, sentence }) => [kind, plainText(sentence)]);
const prod = { 'main.tf': scoped('prod') };

describe('an edit of a schedule', () => {
  it.each([
    ['reboot=Never'],
    ['scopes.0.tags.ring=dev'],
    ['scopes='],
    ['linux.classifications=Security'],
    ['name=live'],
    ['skipRuns+=2027-01-02'],
    ['extraRuns+=2027-01-06T22:00'],
    ['recurrence.weekdays=Monday'],
    [{ kind: 'remove' }],
    [{ kind: 'duplicate', name: 'copy' }],
  ])('may do what %j says', (asked) => {
    const edited = rewritten(prod, asked, undefined, { machines });
    expect(edited.changes).not.toEqual([]);
    expect(said(edited)).toEqual([]);
  });

  it('does not take in another system for one excluded package', () => {
    expect(said(rewritten(prod, 'linux.exclude+=kernel*', undefined, { machines }))).toEqual([
      ['machine-gained', 'mc-prod would gain 1 machine: prod-lin.'],
    ]);
    expect(said(rewritten(prod, 'linux.exclude+=kernel*'))).toEqual([
      [
        'machine-gained',
        expect.stringMatching(/^mc-prod would take in Linux machines through the dynamic scope/),
      ],
    ]);
  });

  it('is judged in the same way in a project', () => {
    const file = project([schedule({ windows: {}, scopes: [{ name: 'all', locations: ['westeurope'] }] })]);
    const values = [{ field: ['linux', 'exclude'], value: ['kernel*'] }];
    expect(said(editOfProject(file, 0, { kind: 'set', values }))).toEqual([
      ['machine-gained', 'prod would take in Linux machines through the dynamic scope all.'],
    ]);
  });

  it('does not take the machines of a schedule that shares its tag', () => {
    const files = {
      'main.tf': `locals { ring = "prod" }\n${scoped('a', { ring: 'local.ring' })}${scoped('b', { ring: 'local.ring' })}`,
    };
    expect(said(rewritten(files, 'scopes.0.tags.ring=dev', 'mc-a', { machines }))).toEqual([
      ['machine-lost', 'mc-b would lose 1 machine: prod-1. No other schedule would patch it.'],
      ['machine-gained', 'mc-b would gain 1 machine: dev-1.'],
      ['other-schedule', expect.stringMatching(/^mc-b would change: Dynamic scopes from .*prod.* to .*dev/)],
    ]);
  });

  it('does not widen a scope of a schedule that is kept elsewhere', () => {
    const theirs = scoped('b', { ring: 'local.ring' })
      .replace(/^[^]*(?=resource "azurerm_maintenance_assignment)/, '')
      .replace('azurerm_maintenance_configuration.b.id', 'var.central');
    const files = {
      'main.tf': `variable "central" {}\nlocals { ring = "a" }\n${scoped('a', { ring: 'local.ring' })}${theirs}`,
    };
    expect(said(rewritten(files, 'scopes.0.tags.ring=prod'))).toEqual([
      [
        'other-schedule',
        'azurerm_maintenance_assignment_dynamic_scope.b changes. It belongs to a schedule that is not in this source.',
      ],
    ]);
  });

  it('tells a namesake from its own, even where their resource groups are unknown', () => {
    const one = (label) =>
      scoped(label, { name: '"mc"', reboot: 'local.reboot' }).replace(
        '"rg"',
        `azurerm_resource_group.${label}.name`,
      );
    const files = { 'main.tf': `locals { reboot = "Always" }\n${one('a')}${one('b')}` };
    expect(said(rewritten(files, 'reboot=Never'))).toEqual([
      [
        'other-schedule',
        'mc (azurerm_maintenance_configuration.b) would change: Reboot setting from Always to Never.',
      ],
    ]);
  });
});

describe('changes that nobody asked of a schedule', () => {
  const judged = (after, asked = []) =>
    edit(
      workspaceIn(prod),
      { kind: 'files', changes: [{ path: 'main.tf', before: prod['main.tf'], after }], asked },
      now,
    );

  it('may leave it as it is', () => {
    expect(said(judged(`# A comment.\n${prod['main.tf']}`))).toEqual([]);
  });

  it('may not make it unknown or unreadable', () => {
    expect(
      said(judged(`variable "day" {}\n${scoped('prod', { day: 'var.day' })}`)).map(([kind]) => kind),
    ).toEqual(['other-schedule']);
    expect(said(judged('resource "{')).map(([kind]) => kind)).toEqual(['other-schedule', 'unread']);
  });

  it('may not change more of it than was asked before', () => {
    const asked = [{ name: 'mc-prod', fields: ['reboot'] }];
    expect(said(judged(scoped('prod', { reboot: '"Never"' }), asked))).toEqual([]);
    expect(said(judged(scoped('prod', { reboot: '"Never"', day: '"Monday"' }), asked))).toEqual([
      [
        'other-setting',
        expect.stringMatching(/^mc-prod would change: Recurrence from .*Saturday to .*Monday/),
      ],
    ]);
  });

  it('pass once the objections have been allowed', () => {
    const after = scoped('prod', { ring: '"dev"' });
    const { objections, asked } = judged(after);
    expect(objections).not.toEqual([]);
    expect(said(judged(after, asked()))).toEqual([]);
  });
});
