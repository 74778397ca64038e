import { adoptionsIn } from '../../project/adoption';
import type { Target } from '../../project/export-formats';
import type { Project } from '../../project/read/project';
import { blockOf } from '../../project/terraform-address';
import { unique } from '../../support/collections';
import { capitalised, listFirstFew, listInWords } from '../../support/words';
import { adoptionFiles, floorFor, forgottenBlocks } from './blocks';
import { placed, type Claim, type PlacedClaim } from './claims';

function subjectsOf(claims: readonly Claim[]): string {
  return listFirstFew(unique(claims.map(({ subject }) => subject)));
}

function whyNotKept({ subject, adopt, destination }: Claim): string[] {
  if (typeof destination === 'string') {
    const fate = adopt.from ? `Deleting ${adopt.from} from the old code destroys it.` : 'It stays in Azure.';
    return [`${capitalised(subject)} cannot be adopted: ${destination}. ${fate}`];
  }
  const differences = destination.identity.flatMap(([what, was, becomes]) => {
    if (was === undefined || becomes === null || was === becomes) return [];
    return was.toLowerCase() === becomes.toLowerCase()
      ? `the letter case of its ${what} changes, to ${becomes}`
      : `its ${what} changes from ${JSON.stringify(was)} to ${JSON.stringify(becomes)}`;
  });
  if (differences.length === 0) return [];
  return [
    `${capitalised(subject)} would be destroyed and created again, with all that depends on it: ${listInWords(differences)}.`,
  ];
}

/** The claims of each root, by its folder. */
export type ClaimsByRoot = readonly { readonly folder: string; readonly claims: readonly Claim[] }[];

function* oldCodeAdvice(roots: ClaimsByRoot, { layout }: Target): Generator<string> {
  const file = adoptionFiles[layout];
  for (const { folder, claims: own } of roots) {
    const blocks = unique(placed(own).flatMap(({ adopt: { from } }) => (from ? blockOf(from) : []))).sort();
    const which = roots.length > 1 ? ` ${folder}` : '';
    if (blocks.length > 0)
      yield `Before you plan${which}, delete ${listInWords(blocks)} from ${which ? 'its' : 'the'} old code, and nothing else. ${file} takes over the resources that they created.`;
  }
  const claims = placed(roots.flatMap((root) => root.claims));
  if (claims.some(({ adopt }) => !adopt.from))
    yield 'Take the imported resources out of their old template or other code too, or its next deployment undoes your changes. A template in Complete mode would then delete them.';
  if (layout === 'embed') return;
  if (claims.some(({ movedFrom }) => movedFrom))
    yield 'A moved block works only in the state that holds the old resources. Give this root module that state, or export with the embed layout into the old one.';
  if (forgottenBlocks(claims).length > 0)
    yield `If the old code has a state of its own, move the removed blocks of ${file} there before you delete it, or its next apply destroys the resources.`;
}

function* applyAdvice(claims: readonly PlacedClaim[], { layout }: Target): Generator<string> {
  const unmoved = claims.filter(({ adopt, movedFrom }) => adopt.by === 'moved' && adopt.from && !movedFrom);
  if (unmoved.length > 0)
    yield `Terraform moves a resource only within one type, so this imports ${subjectsOf(unmoved)} instead.`;
  const floor = floorFor(claims);
  if (floor) yield `${adoptionFiles[layout]} needs Terraform ${floor}.`;

  const unsure = claims.filter(({ destination }) =>
    destination.identity.some(
      ([what, was, becomes]) => what !== 'subscription' && (was === undefined || becomes === null),
    ),
  );
  if (unsure.length > 0)
    yield `Patchwindow cannot tell whether the resource group, Automation account and region stay the same for ${subjectsOf(unsure)}. If the plan replaces a resource, set the value that differs in the project.`;
  const triggered = claims.filter(({ destination }) => destination.hasTrigger);
  if (triggered.length > 0)
    yield `Apply this export before you edit ${subjectsOf(triggered)}. An edit to an Automation schedule or to a scope's tags can be lost if the same apply also takes the resource over.`;
}

export interface AdoptionNotices {
  readonly notKept: readonly string[];
  readonly advice: readonly string[];
}

export function templateAdoptionNotices({ file }: Project): AdoptionNotices {
  const advice =
    'An ARM template needs no adoption, because it updates any resource that has the same name. Keep Terraform from destroying the old resources before you delete their code.';
  return {
    notKept: [],
    advice: file.schedules.some((entry) => adoptionsIn(entry).length > 0) ? [advice] : [],
  };
}

export function adoptionNotices(roots: ClaimsByRoot, target: Target): AdoptionNotices {
  const claims = roots.flatMap((root) => root.claims);
  const kept = placed(claims);
  return {
    notKept: claims.flatMap(whyNotKept),
    advice: [...oldCodeAdvice(roots, target), ...applyAdvice(kept, target)],
  };
}
