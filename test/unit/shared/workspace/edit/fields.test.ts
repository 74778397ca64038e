import { describe, expect, it } from 'vitest';
import * as dialectSamples from '../../../../support/dialect-samples';
import { added, line, removed, rewritten } from '../../../../support/rewrite';

const samples = { ...dialectSamples };
const { group, vm } = samples;

const tables = {
  maintenance: [
    ['name=live', line('name = "«prod→live»"')],
    ['durationMinutes=95', line('duration = "«03:00→01:35»" # agreed with the board')],
    ['timeZone=Europe/Berlin', line('time_zone = "«UTC→W. Europe Standard Time»"')],
    ['timeZone=Etc/UTC', []],
    ['start=2027-03-05T01:30', line('start_date_time = "«2027-02-01 22:00→2027-03-05 01:30»"')],
    ['localTime=7:05pm', line('start_date_time = "2027-02-01 «22:00→19:05»"')],
    ['recurrence.week=-1', line('recur_every = "1Month «Second→Last» Tuesday Offset4"')],
    ['recurrence.offsetDays=11', line('recur_every = "1Month «Second→Third» Tuesday Offset4"')],
    ['recurrence.offsetDays=0', line('recur_every = "1Month Second Tuesday« Offset4→»"')],
    ['recurrence.interval=3', line('recur_every = "«1Month→3Months» Second Tuesday Offset4"')],
    [['recurrence.week=1', 'recurrence.offsetDays=11'], []],
    [
      ['recurrence.kind=weekly', 'recurrence.weekdays=sun,sat'],
      line('recur_every = "«1Month Second Tuesday Offset4→1Week Saturday,Sunday»"'),
    ],
    ['end=2028-01-01T00:00', added('expiration_date_time = "2028-01-01 00:00"')],
    ['reboot=never', line('reboot = "«IfRequired→Never»"')],
    ['windows.classifications=Critical,Security', []],
    [
      'windows.classifications+=tools',
      line('classifications_to_include = ["Security", "Critical"«→, "Tools"»]'),
    ],
    ['windows.classifications-=security', line('classifications_to_include = [«"Security", →»"Critical"]')],
    ['windows.exclude+=300', added('"KB300",')],
    ['windows.exclude-=KB200', removed('"KB200",')],
    ['windows.include=7,8', added('kb_numbers_to_include = ["7", "8"]')],
    ['linux.classifications=Other', added('', 'linux {', 'classifications_to_include = ["Other"]', '}')],
    ['tags.team=${x}', line('tags = { team = "«ops→$${x}»" }')],
    ['tags.cost.centre=007', line('tags = { team = "ops"«→, "cost.centre" = "007"» }')],
  ],
  automation: [
    ['description=Nightly run', added('description = "Nightly run"')],
    ['end=2027-08-01T00:00', added('expiry_time = "2027-08-01T00:00:00+02:00"')],
    ['recurrence.weekdays+=fri', line('week_days = ["Sunday", "Monday"«→, "Friday"»]')],
    ['recurrence.interval=2', added('interval = 2')],
    ['recurrence.kind=once', [...line('frequency = "«Week→OneTime»"'), '- week_days = ["Sunday", "Monday"]']],
    [
      'recurrence={"kind":"monthWeekday","week":-1,"weekday":"Friday"}',
      [
        ...line('frequency = "«Week→Month»"'),
        '- week_days = ["Sunday", "Monday"]',
        ...added('', 'monthly_occurrence {', 'day = "Friday"', 'occurrence = -1', '}'),
      ],
    ],
  ],
  update: [
    ['durationMinutes=150', line('duration = "PT2H«→30M»"')],
    ['recurrence.week=3', line('occurrence = «2→3»')],
    ['recurrence.weekday=Friday', line('day = "«Tuesday→Friday»"')],
    ['localTime=03:00', line('start_time = "2027-02-01T«22→03»:00:00Z"')],
    ['reboot=RebootOnly', line('reboot = "«Never→RebootOnly»"')],
    ['linux.exclude+=kernel*', added('excluded_packages = ["kernel*"]')],
    [`machines+=${vm('web')}`, line(`virtual_machine_ids = ["${vm('db')}"«→, "${vm('web')}"»]`)],
    ['machines-=db', line(`virtual_machine_ids = [«"${vm('db')}"→»]`)],
    ['scopes.0.resourceGroups+=app', line(`scope = ["${group('web')}"«→, "${group('app')}"»]`)],
    ['scopes[0].locations=West Europe', added('locations = ["westeurope"]')],
    [
      ['windows={"classifications":["Tools"]}', 'linux='],
      [
        ...removed('linux {', 'classifications_included = ["Security"]', 'reboot = "Never"', '}', ''),
        ...added('', 'windows {', 'classifications_included = ["Tools"]', 'reboot = "Never"', '}'),
      ],
    ],
  ],
  armMaintenance: [
    ['durationMinutes=120', line('"defaultValue": "«03→02»:00"')],
    ['localTime=23:00', line('"StartDateTime": "2027-02-01 «22→23»:00",')],
    ['recurrence.weekdays+=Monday', line('"recurEvery": "week sunday, Saturday«→, Monday»"')],
    ['recurrence.interval=2', line('"recurEvery": "«week→2weeks» sunday, Saturday"')],
    ['reboot=Always', []],
    ['reboot=Never', line('"rebootSetting": "«AlwaysReboot→Never»",')],
    ['linux.classifications+=Other', line('"classificationsToInclude": ["Security"«→, "Other"»]')],
    ['name=live', line('"name": "«prod→live»",')],
  ],
  armAutomation: [
    ['name=daily', line('"name": "aa-patching/«nightly→daily»",')],
    [
      'timeZone=America/New_York',
      [
        ...removed('"startTime": "2027-02-01T22:00:00+01:00",', '"timeZone": "W. Europe Standard Time",'),
        ...added('"startTime": "2027-02-01T22:00:00-05:00",', '"timeZone": "Eastern Standard Time",'),
      ],
    ],
    ['recurrence.days=-1', line('«1→-1»')],
    ['recurrence.interval=6', line('"interval": «1→6»,')],
  ],
  heredoc: [
    ['localTime=18:15', line('update_time = "«19:40→18:15»"')],
    ['durationMinutes=180', line('hours = "«4→3»"')],
    ['recurrence.week=3', line('occurrence = "«2→3»"')],
    ['windows.classifications+=Tools', line('kinds = "Critical, Security«→, Tools»"')],
    ['timeZone=Europe/Berlin', line('"timeZone": "«UTC→Europe/Berlin»",')],
    ['name=win', line('"name": "${azurerm_automation_account.main.name}/«windows→win»",')],
    [
      'machines+={"key":"b","expression":"azurerm_windows_virtual_machine.b.id"}',
      line(
        '"azureVirtualMachines": ["${azurerm_windows_virtual_machine.a.id}"«→, "${azurerm_windows_virtual_machine.b.id}"»]',
      ),
    ],
  ],
  azapi: [
    ['durationMinutes=235', line('duration = "03:«00→55»"')],
    ['recurrence.days+=-1', line('recurEvery = "Month day23,day1«→,day-1»"')],
    ['recurrence.days-=23', line('recurEvery = "Month «day23,→»day1"')],
    ['tags.team=ops', added('tags = {', 'team = "ops"', '}')],
    [
      'windows.exclude=5034439',
      line(
        'windowsParameters = { classificationsToInclude = ["Security"]«→, kbNumbersToExclude = ["5034439"]» }',
      ),
    ],
  ],
  verifiedModule: [
    ['durationMinutes=120', added('duration = "02:00"')],
    ['recurrence.interval=1', line('recur_every = "«2Days→Day»"')],
    ['reboot=Always', line('reboot_setting = "«Never→Always»"')],
    [
      'recurrence.kind=once',
      [...line('recur_every = "«2Days→6Hours»"'), '+ expiration_date_time = "2027-02-02 00:30"'],
    ],
  ],
  communityModule: [
    ['durationMinutes=180', added('duration = "3"')],
    ['localTime=19:00', line('startTime = "2027-02-01T«18→19»:00:00+00:00"')],
    ['recurrence.weekdays=Saturday', line('weekDays = ["«Sunday→Saturday»"]')],
    ['linux.classifications-=Other', added('linux_update_types = "Critical, Security"')],
    ['scopes.0.resourceGroups=app', line(`scope = ["«${group('web')}→${group('app')}»"]`)],
  ],
};

describe.each(Object.entries(tables))('an edit of %s', (sample, rows) => {
  const path = sample.startsWith('arm') ? 'azuredeploy.json' : 'main.tf';

  it.each(rows)('%s', (edit, diff) => {
    expect(rewritten({ [path]: samples[sample] }, edit).diff).toEqual(diff);
  });

  it('is the same with CRLF and a byte order mark, and keeps them', () => {
    const asWindows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    for (const [edit] of rows) {
      const clean = rewritten({ [path]: samples[sample] }, edit).after[path];
      expect(rewritten({ [path]: asWindows(samples[sample]) }, edit).after[path]).toBe(asWindows(clean));
    }
  });
});
