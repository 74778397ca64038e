import { manifestName } from '../../code/read/files';
import type { Target } from '../../project/export-formats';
import { attributes, block, comment, Reference, type Item } from '../../syntax/hcl/nodes';
import { printHcl } from '../../syntax/hcl/print';
import { placed, type Claim } from '../adoption/claims';
import type { ExportedFiles } from '../deployment';
import { triggerOf, type Holding } from '../record/holdings';
import type { Upgrade } from '../record/record';
import { providerOf } from '../terraform/addresses';
import { howToDelete } from './notes';
import { oldAliasOf } from './old-terraform';

// The release that wrote format 1 refuses a record that lists these names, and so cannot undo an upgrade.
const fileNames = { terraform: 'patchwindow-upgrade.tf', arm: 'patchwindow-upgrade.md' } as const;

export interface RootResources {
  readonly holdings: readonly Holding[];
  readonly claims: readonly Claim[];
}

const howToDrop = `remove "upgrade" from ${manifestName} and export again.`;

/** Where a move leads in today's code, which may have changed while the upgrade waits to be applied. */
function destinationsIn({ holdings, claims }: RootResources): (to: string) => string {
  // A scope's resource depends on how many tags it has.
  const scopes = new Map(holdings.map(({ address }) => [triggerOf(address), address]));
  // Terraform refuses two moves to one address, so this one leads to where the adoption's begins.
  const adopted = new Map(
    placed(claims).map(({ destination, movedFrom }) => [destination.address, movedFrom]),
  );
  return (to) => {
    const address = triggerOf(to) === to ? to : (scopes.get(triggerOf(to)) ?? to);
    return adopted.get(address) ?? address;
  };
}

function movedBlocks({ moved }: Upgrade, code: RootResources): Item[] {
  const destinationOf = destinationsIn(code);
  // An address may hold any key, which `ref` refuses. The record's schema has passed these, or `quote` wrote them.
  return Object.entries(moved).map(([from, to]) =>
    block('moved', [], attributes({ from: new Reference(from), to: new Reference(destinationOf(to)) })),
  );
}

function oldProviders({ subscriptions }: Upgrade): Item[] {
  return subscriptions.flatMap((id) => [
    comment(
      'The state names this alias until the upgrade is applied.\ntflint-ignore: terraform_unused_declarations',
    ),
    block(
      'provider',
      ['azurerm'],
      attributes({ alias: oldAliasOf(id), subscription_id: id }),
      block('features', []),
    ),
  ]);
}

export function movesFile(upgrade: Upgrade, target: Target, code: RootResources): ExportedFiles {
  const hasAliases = providerOf(target) === 'azurerm' && target.layout === 'root';
  const body = [...movedBlocks(upgrade, code), ...(hasAliases ? oldProviders(upgrade) : [])];
  const heading = `Written by Patchwindow, to carry over what an earlier version of it exported.\nOnce it is applied in every workspace, you can ${howToDrop}`;
  const comments = [heading, ...upgrade.notes.map((note) => note.replaceAll('. ', '.\n'))];
  const text = [...comments.map((each) => printHcl([comment(each)])), printHcl(body)].join('\n');
  return new Map(body.length > 0 ? [[fileNames.terraform, text]] : []);
}

/** Indented, so that no name is read as Markdown. */
const verbatim = (lines: readonly string[]): string => lines.map((line) => `    ${line}`).join('\n');

export function deletionPage({ notes, commands }: Upgrade): ExportedFiles {
  const paragraphs = [
    '# Parts to delete',
    'Written by Patchwindow, when it replaced a template that an earlier version of it exported.',
    ...notes.map((note) => verbatim(note.split(/(?<=\.) /))),
    howToDelete(commands),
    verbatim(commands),
    `Then ${howToDrop}`,
  ];
  return new Map(commands.length > 0 ? [[fileNames.arm, `${paragraphs.join('\n\n')}\n`]] : []);
}
