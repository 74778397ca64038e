import { describe, expect, it } from 'vitest';
import { knownValues } from '../../../../../shared/schedule/field';
import { armMaintenance, templateOf } from '../../../../support/code';
import {
  configuration,
  findingsOf,
  fixed,
  on,
  projectIn,
  runsInAzure,
  withSettings,
} from '../../../../support/paused-code';
import { vmId } from '../../../../support/projects';
import { codeIn, rewritten, scheduleIn, editOfSeveral, workspaceIn } from '../../../../support/rewrite';

const ownId = 'azurerm_maintenance_configuration.prod.id';
const assignments = (id = ownId) => `
resource "azurerm_maintenance_assignment_virtual_machine" "db" {
  for_each                     = toset(["${vmId('db-1')}", "${vmId('db-2')}"])
  location                     = "uksouth"
  maintenance_configuration_id = ${id}
  virtual_machine_id           = each.key
}

resource "azurerm_maintenance_assignment_dynamic_scope" "prod" {
  name                         = "prod"
  maintenance_configuration_id = ${id}
  filter {
    resource_groups = ["rg-prod"]
  }
}
`;
const plain = { 'main.tf': configuration() + assignments() };
const armId = "[resourceId('Microsoft.Maintenance/maintenanceConfigurations', parameters('name'))]";
const arm = templateOf(
  [
    {
      ...armMaintenance({ recurEvery: 'Week Saturday', startDateTime: "[parameters('start')]" }),
      name: "[parameters('name')]",
    },
    {
      type: 'Microsoft.Maintenance/configurationAssignments',
      name: "[parameters('name')]",
      copy: { name: 'vms', count: "[length(parameters('vms'))]" },
      scope: "[parameters('vms')[copyIndex()]]",
      dependsOn: [armId],
      properties: { maintenanceConfigurationId: armId, resourceId: "[parameters('vms')[copyIndex()]]" },
    },
  ],
  {
    parameters: {
      name: { type: 'string', defaultValue: 'prod' },
      start: { type: 'string', defaultValue: '2026-06-01 22:00' },
      vms: { type: 'array', defaultValue: [vmId('db-1'), vmId('db-2')] },
    },
  },
);
/** The start, the rule and the updates are the module's, for every call. */
const inModule = {
  'm/main.tf': `variable "name" {}\n\noutput "id" {\n  value = ${ownId}\n}\n\n${configuration({}, { name: 'var.name' })}`,
  'main.tf': `module "prod" {\n  source = "./m"\n  name   = "prod"\n}\n${assignments('module.prod.id')}`,
};
const move = ['skipRuns+=2027-01-02', 'extraRuns+=2027-01-05T10:00'];
const copy = 'prod-on-2027-01-05-1000';
const namesIn = (files) =>
  codeIn(files)
    .schedules.map(({ schedule }) => schedule.name)
    .sort();

describe('a moved run', () => {
  it.each([
    ['a resource', plain, 1],
    ['a module call', inModule, 1],
    ['ARM', arm, 0],
  ])('of %s is a pause and a copy, and restoring it undoes both', (_, files, scopes) => {
    const { after, moved, notes } = rewritten(files, move);
    expect([runsInAzure(after), moved, namesIn(after)]).toEqual([
      '01-05T10:00 01-09 01-16',
      [],
      ['prod', copy],
    ]);
    const { schedule } = scheduleIn(after, copy);
    expect([knownValues(schedule.machines).length, knownValues(schedule.scopes).length]).toEqual([2, scopes]);
    expect(scheduleIn(after, 'prod').entry.end).toBeUndefined();
    expect(schedule.dropsOut).toBe(true);
    expect(notes.join()).toContain('reaches only the machines that are assigned here');

    const back = rewritten(after, 'skipRuns-=2027-01-02', 'prod').after;
    expect(Object.values(back).join()).not.toMatch(/plantimestamp|patchwindowNow|isBefore/);
    expect([runsInAzure(back), namesIn(back), projectIn(back).schedulesInCode]).toEqual([
      '01-02 01-09 01-16',
      ['prod'],
      undefined,
    ]);
  });

  it('can be moved again, and is still restored whole', () => {
    const again = rewritten(rewritten(plain, move).after, 'extraRuns=2027-01-06T10:00', 'prod').after;
    expect(runsInAzure(again)).toBe('01-06T10:00 01-09 01-16');
    expect(rewritten(again, 'skipRuns=', 'prod').after['main.tf']).toBe(plain['main.tf']);
  });

  it('leaves an extra run that was added by itself', () => {
    const files = move.reduce((each, edit) => rewritten(each, edit, 'prod').after, plain);
    expect(runsInAzure(rewritten(files, 'skipRuns=', 'prod').after)).toBe('01-02 01-05T10:00 01-09');
  });
});

describe('an extra run', () => {
  const added = rewritten(plain, move[1]).after;
  const sharing = rewritten(inModule, move[1]).after;
  const later = { at: on('01-07') };

  it.each(['extraRuns-=2027-01-05T10:00', 'skipRuns+=2027-01-05'])('goes with %s', (edit) => {
    expect(rewritten(added, edit, 'prod').after).toEqual(plain);
  });

  it('happens in a freeze', () => {
    const { after } = fixed(withSettings(added, { freezes: [{ from: '2027-01-01', to: '2027-01-10' }] }));
    expect([runsInAzure(after), findingsOf(after, 'error')]).toEqual(['01-05T10:00 01-16 01-23', []]);
  });

  it('keeps its time when a time of day that it shares changes', () => {
    const files = {
      'main.tf': `locals {\n  at = "22:00"\n}\n${configuration({ start_date_time: '"2026-06-01 ${local.at}"' })}${assignments()}`,
    };
    const { after } = rewritten(
      rewritten(files, 'extraRuns+=2027-01-05T22:00').after,
      'localTime=20:00',
      'prod',
    );
    expect(runsInAzure(after)).toBe('01-02T20:00 01-05 01-09T20:00');
  });

  it('is named when an edit does not reach it', () => {
    expect(rewritten(added, 'reboot=Never', 'prod').notes.join()).toContain(
      `Make the same change to ${copy}`,
    );
  });

  const policy = `resource "azurerm_subscription_policy_assignment" "p" {\n  parameters = jsonencode({ id = ${ownId} })\n}\n`;
  const lock = `resource "azurerm_management_lock" "l" {\n  scope = ${ownId}\n}\n`;
  it.each([
    [{ 'main.tf': configuration() }, move, 'has no machine and no scope in the source'],
    [plain, 'extraRuns+=2026-03-21T10:00', 'has passed'],
    [{ 'main.tf': policy + plain['main.tf'] }, move, 'main.tf:1: This policy assigns machines to prod'],
    [{ 'main.tf': lock + plain['main.tf'] }, move, 'main.tf:2: This refers to prod'],
  ])('is refused where it would not do (%#)', (files, edit, message) => {
    expect(() => rewritten(files, edit)).toThrow(message);
  });

  it.each(['reboot=Never', 'end=', 'start=2027-02-01T10:00', 'ring=prod'])(
    'takes no %s once it is over',
    (edit) => {
      expect(() => rewritten(added, edit, copy, later)).toThrow('whose time has passed');
      const { verdicts } = editOfSeveral(workspaceIn(added), () => true, [edit], later.at);
      expect(verdicts.find(({ member }) => member.schedule.name === copy).state).toBe('passed');
    },
  );

  it('goes once it is over, rather than change with a value that it shares', () => {
    const { after, moved, notes } = rewritten(sharing, 'reboot=Never', 'prod', later);
    expect([namesIn(after), moved]).toEqual([['prod'], []]);
    expect(notes.join()).toContain(`The extra run ${copy} is removed`);
    expect(() => rewritten(sharing, 'reboot=Never', 'prod', { at: on('01-05T11:00') })).toThrow('under way');
  });

  it('is left out from the end of its window, also after it is moved', () => {
    const endsIn = (files) => files['main.tf'].match(/(?<=plantimestamp\(\), ")[^"]+/g);
    expect(endsIn(added)).toEqual(Array(3).fill(expect.stringMatching(/^2027-01-05T1[345]/)));
    const { after, moved } = rewritten(added, ['start=2027-01-06T10:00', 'reboot=Never'], copy);
    expect([runsInAzure(after), moved]).toEqual(['01-02 01-06T10:00 01-09', []]);
    expect(endsIn(after)).toEqual(endsIn(added).map((end) => end.replace('01-05', '01-06')));
    expect(rewritten(after, { kind: 'remove' }, copy).after).toEqual(plain);
  });

  it('is removed by the fixes once it is over', () => {
    expect(fixed(added, { at: on('01-05T11:00') }).after).toEqual(added);
    expect(fixed(added, later).after).toEqual(plain);
  });

  it('is reported once it is over where it is an entry of a loop, and never offered to run for ever', () => {
    const looped = {
      'm/main.tf': inModule['m/main.tf'] + assignments().replace('"prod"\n  maint', 'var.name\n  maint'),
      'main.tf': 'module "m" {\n  source   = "./m"\n  for_each = toset(["prod"])\n  name     = each.key\n}\n',
    };
    const { after, notes } = rewritten(looped, move[1]);
    expect(notes.join()).toContain(`Remove ${copy} once it is over`);
    expect(findingsOf(after, 'expired', later)).toMatchObject([
      { fixes: [{ label: 'Remove the schedule' }] },
    ]);
    expect(fixed(after, later).after).toEqual(looped);
  });
});

describe('an extra run in a root with several environments', () => {
  const extra = 'extraRuns+=2027-01-05T10:00';
  const code = (name) => ({
    'main.tf': `variable "env" {}\n\n${configuration({}, { name }).replace('"rg"', '"rg-${var.env}"')}${assignments()}`,
  });
  const varFiles = { 'dev.tfvars': 'env = "dev"\n', 'prod.tfvars': 'env = "prod"\n' };
  const [dev, prod] = ['dev', 'prod'].map((name) => ({ varFiles: [`${name}.tfvars`] }));

  it.each([
    ['a name of its own', { ...code('"mc-${var.env}"'), ...varFiles }, dev, 'prod.tfvars'],
    ['the same name', { ...code('"mc"'), ...varFiles }, dev, 'prod.tfvars'],
    ['no inputs chosen', { ...code('"mc"'), ...varFiles }, {}, 'prod.tfvars'],
    ['inputs from --var', code('"mc-${var.env}"'), { values: { env: 'dev' } }, 'other inputs'],
  ])('is refused where the others would run it too: %s', (_, files, inputs, other) => {
    expect(() => rewritten(files, extra, undefined, inputs)).toThrow(`would also be deployed with ${other}`);
  });

  it('is added where the root has one environment', () => {
    const files = { ...code('"mc-${var.env}"'), 'dev.tfvars': varFiles['dev.tfvars'] };
    expect(runsInAzure(rewritten(files, extra, undefined, dev).after, dev)).toBe('01-02 01-05T10:00 01-09');
  });

  it('is added to the var-file that lists its schedule, and to no other', () => {
    const listed = (name) => `schedules = {\n  ${name} = { start = "2026-06-01 22:00" }\n}\n`;
    const files = {
      'main.tf': `variable "schedules" {}

${configuration({ start_date_time: 'each.value.start' }, { name: 'each.key', more: '\n  for_each = var.schedules\n' })}
resource "azurerm_maintenance_assignment_dynamic_scope" "prod" {
  for_each                     = var.schedules
  name                         = each.key
  maintenance_configuration_id = azurerm_maintenance_configuration.prod[each.key].id
  filter {
    resource_groups = ["rg-prod"]
  }
}
`,
      'dev.tfvars': listed('dev'),
      'prod.tfvars': listed('prod'),
    };
    const { after } = rewritten(files, extra, undefined, dev);
    expect([dev, prod].map((inputs) => runsInAzure(after, inputs))).toEqual([
      '01-02 01-05T10:00 01-09',
      '01-02 01-09 01-16',
    ]);
  });
});
