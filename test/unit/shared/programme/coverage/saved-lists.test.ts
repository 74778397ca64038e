import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { machinesAsCsv } from '../../../../../shared/programme/coverage/list/csv';
import { readMachineList } from '../../../../../shared/programme/coverage/list/read';
import {
  describeNamed,
  namedSubscriptions,
} from '../../../../../shared/programme/coverage/list/subscriptions';
import { readSavedList } from '../../../../../shared/support/saved-list';
import { projectAlone } from '../../../../../shared/workspace/workspace';
import { otherSubscription, project, schedule, subscription } from '../../../../support/projects';
import { workbook } from '../../../../support/workbook';

function read(list) {
  const notes = [];
  const machines = readMachineList(list, 'list', 'list', (note) => notes.push(note));
  return { machines, names: machines.map(({ name }) => name), notes };
}
const saved = async (name) =>
  read(await readSavedList(readFileSync(`test/fixtures/files/machines/${name}`), name));
const ringOf = ({ tags }) => tags.find(({ name }) => /^ring$/i.test(name))?.value;

describe('a list as it was saved', () => {
  it('has no machine for its total', async () => {
    const { names, notes } = await saved('sheet.csv');
    expect(names).toEqual(['web-01', 'web-02', 'syd-01', 'dev-01', 'us-01', 'notag-01', 'case-01', 'db-01']);
    expect(notes).toEqual(['These rows were left out as totals or remarks: line 12 ("Total: 8").']);
  });

  it.each([
    'Total,,2',
    ',Grand Total,2',
    '2,,',
    '2 servers,,',
    'prod Count,,2',
    'Exported by ops,,',
    'Summe,2,',
  ])('has none for the row %j', (row) => {
    expect(read(`name,os,cores\ntotal-01,,\nsum,Linux,\n${row}`).names).toEqual(['total-01', 'sum']);
  });

  it('has the tags of a column beside Tags', async () => {
    const { machines, notes } = await saved('sheet-tags.csv');
    expect(machines.map(ringOf)).toEqual(['prod', 'prod', 'test', 'dev', 'prod', undefined, 'Prod', 'dev']);
    expect(machines[0]).toMatchObject({ tags: [{ name: 'owner' }, { name: 'Ring' }], unknownTags: [] });
    expect(notes).toEqual([expect.stringContaining('read as tags too: "Ring"')]);
  });

  it.each(['query-de.csv', 'query-utf16.txt'])('%s has its settings', async (name) => {
    const { machines, notes } = await saved(name);
    expect(machines[0]).toMatchObject({ name: 'web-01', bypassesSafetyChecks: true });
    expect([machines.length, notes]).toEqual([8, []]);
  });

  it('in a code page is refused with the format to choose', async () => {
    await expect(saved('query-ansi.csv')).rejects.toThrow('In Excel, choose "CSV UTF-8"');
  });

  it('has a repeated machine once', async () => {
    const { machines } = await saved('dup.csv');
    expect(machines.map((each) => [each.name, each.os, ringOf(each)])).toEqual(
      ['web-01', 'old-01', 'sp-01'].map((name) => [name, 'Windows', 'prod']),
    );
  });

  it('names the types that it leaves out or cannot place', () => {
    expect(read('name,type\na,VM\nb,Appliance\nc,Physical server')).toMatchObject({
      names: ['a', 'c'],
      notes: [
        expect.stringContaining('no machines: "Appliance"'),
        expect.stringContaining('the type "Physical server" on line 4'),
      ],
    });
  });

  it('keeps apart machines of one name that may be two', () => {
    expect(read('name,rg,ring\na,x,prod\na,y,prod\na,x,test\nA,X,prod').names).toEqual(['a', 'a', 'a']);
  });

  it('knows nothing that it says in two ways, also once it is kept', () => {
    const { machines, notes } = read(
      'name,rg,subscription,os,tags,ring\na,x,P,Linux,,prod\na,x,P,Windows,,test\nb,x,P,AIX,ring=prod,test\nc,x,P,Linux,,prod\nd,x,P,Linux,,',
    );
    const facts = (list) => list.map((each) => [each.os, ringOf(each), each.subscriptionName]);
    expect(facts(machines)).toEqual([
      [null, undefined, 'P'],
      [null, undefined, 'P'],
      ['Linux', 'prod', 'P'],
      ['Linux', undefined, 'P'],
    ]);
    expect(machines.map(({ unknownTags }) => unknownTags)).toEqual(['rest', 'rest', [], []]);
    expect(notes.join()).toMatch(
      /two values for the tag "ring" on line 4 and the system "AIX" on line 4.*The rows of a disagree/,
    );
    expect(read(machinesAsCsv(machines)).machines.map(ringOf)).toEqual([undefined, undefined, 'prod', '']);
  });
});

describe('a workbook', () => {
  const header = ['Name', 'OS', 'Bypass', 'Ring'];
  const withSheet = async (change) => {
    const parts = unzipSync(await workbook({ VMs: [header, ['a', 'Linux', true, 7]] }));
    parts['xl/worksheets/sheet1.xml'] = strToU8(change(strFromU8(parts['xl/worksheets/sheet1.xml'])));
    return readSavedList(zipSync(parts), 'a.xlsx');
  };

  it('is read from each sheet that has machines, at their rows', async () => {
    const bytes = await workbook({
      Contacts: [['Name'], ['Ann']],
      Prod: [[], ['Servers'], header, ['a', 'Linux', true, 1]],
      Test: [header, [], ['b', 'Windows', false, 'two\nlines']],
    });
    const { machines, notes } = read(await readSavedList(bytes, 'Servers.XLSX'));
    expect(
      machines.map((each) => [each.name, each.bypassesSafetyChecks, ringOf(each), each.origin]),
    ).toMatchObject([
      ['a', true, '1', { line: 4 }],
      ['b', false, 'two\nlines', { line: 3 }],
    ]);
    expect(notes).toEqual(['Sheets without such a list were not read: "Contacts".']);
  });

  it('does not pass the error of a formula off as an empty cell', async () => {
    const list = await withSheet((xml) =>
      xml.replace(/<c r="C2".*?<\/c>/, '<c r="C2" t="e"><v>#N/A</v></c>'),
    );
    expect(read(list)).toMatchObject({
      machines: [{ bypassesSafetyChecks: null }],
      notes: [expect.stringContaining('"#N/A"')],
    });
  });

  it('is refused if it is none, or too large', async () => {
    await expect(readSavedList(strToU8('name\na'), 'a.xlsx')).rejects.toThrow('"Excel Workbook (.xlsx)"');
    const corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
    await expect(withSheet((xml) => xml.replace('</sheetData>', corner))).rejects.toThrow('10,000,000 cells');
  });
});

describe('a subscription by name', () => {
  function covered(rows, settings = {}, scope = {}) {
    const { machines } = read(
      `name,subscription,os,ring\n${rows.map((row) => `${row},Linux,prod`).join('\n')}`,
    );
    const file = project([schedule({ scopes: [{ tags: { ring: ['prod'] }, ...scope }] })], settings);
    const { programme, coverage } = projectAlone({ file, machines });
    const [member] = programme.members;
    return {
      names: coverage()
        .machinesOf(member)
        .map(({ name }) => name),
      doubts: coverage()
        .reachOf(member)
        .doubts.map(({ cause }) => cause),
      said:
        coverage().assumption ??
        describeNamed(namedSubscriptions(programme, machines).filter(({ basis }) => basis !== 'assumed')),
    };
  }

  it("is taken for the source's only one, and that is said", () => {
    expect(covered(['a,Production', 'b,production'])).toEqual({
      names: ['a', 'b'],
      doubts: [],
      said: `We assume that the subscription "Production" is ${subscription}, the only one that the source names.`,
    });
    expect(covered(['a,Production'], { azure: {} })).toMatchObject({
      names: ['a'],
      said: expect.stringContaining('We assume'),
    });
  });

  it.each([
    ['the list has two', ['a,Prod', 'b,Test'], {}, {}],
    ['the source has two', ['a,Prod'], {}, { subscriptions: [subscription, otherSubscription] }],
    ['its ID has another name', ['a,Prod'], { subscriptionNames: { Test: subscription } }, {}],
    ['its answer is no ID', ['a,Prod'], { subscriptionNames: { Prod: '1234' } }, {}],
  ])('stays unknown where %s', (_, rows, settings, scope) => {
    expect(covered(rows, settings, scope)).toEqual({
      names: [],
      doubts: ['subscription'],
      said: expect.stringMatching(/"Prod".* unknown/),
    });
  });

  it('is what the project or the list says', () => {
    const subscriptionNames = { prod: subscription, Test: otherSubscription };
    const settled = { names: ['a'], doubts: [], said: null };
    expect(covered(['a,Prod', 'b,Test'], { subscriptionNames })).toEqual(settled);
    expect(covered([`a,Prod (${subscription})`, `b,Test (${otherSubscription})`])).toEqual(settled);
    const { machines } = read(`name,subscription,subscription id\na,Prod,${subscription}\nb,Prod,`);
    expect(machines[1].subscription).toBe(subscription);
  });
});
