import { marksOf } from '../../modules/tree/principles';
import { wrapperHeading } from '../../modules/tree/wrapper-heading';
import type { Provider } from '../../project/export-formats';
import type { ScheduleKind } from '../../schedule/services';
import { groupBy, unique } from '../../support/collections';
import { attributes, block, call, comment, ref, type Attributes, type Item } from '../../syntax/hcl/nodes';
import { printHcl } from '../../syntax/hcl/print';
import { builtInBrick, declarationsOf, type Brick, type ExportedModule, type Purpose } from './brick';

interface Composition {
  readonly purpose: string;
  readonly summary: string;
  readonly bricks: readonly Purpose[];
}

/** Update Manager has none: as one call, a machine that cannot be assigned would hold back every scope. */
export type WrappedKind = Exclude<ScheduleKind, 'update-manager'>;

const compositions: Readonly<Record<WrappedKind, Composition>> = {
  automation: {
    purpose: 'runbook-schedule',
    summary: 'One Automation schedule that starts at its next real run whenever it is created.',
    bricks: ['start', 'schedule'],
  },
  'automation-update': {
    purpose: 'legacy-update',
    summary: 'One schedule of Automation Update Management, which was shut down in February 2025.',
    bricks: ['start', 'update'],
  },
};

/** Brick inputs that the Wrapper fills itself. It takes over all the others under their own names. */
const wiring: Attributes = {
  schedule_timing: ref('module.start.timing'),
  update_timing: ref('module.start.timing'),
};

export interface Wrapper extends ExportedModule {
  readonly bricks: readonly Brick[];
  readonly takesTags: boolean;
}

function brickCall(brick: Brick): Item {
  const inputs = declarationsOf(brick, 'variable').map(
    ({ name }) => [name, wiring[name] ?? ref(name === 'tags' ? 'local.tags' : `var.${name}`)] as const,
  );
  return block(
    'module',
    [brick.purpose],
    attributes({ source: `../${brick.name}` }),
    attributes(Object.fromEntries(inputs)),
  );
}

function variableFiles(bricks: readonly Brick[]): [string, string][] {
  const taken = bricks.flatMap((brick) =>
    declarationsOf(brick, 'variable')
      .filter(({ name }) => !(name in wiring))
      .map(({ file, source }) => ({
        source,
        file: file === 'variables-common.tf' ? file : `variable_${brick.purpose}.tf`,
      })),
  );
  return Array.from(
    groupBy(taken, ({ file }) => file),
    ([file, variables]) => [file, unique(variables.map(({ source }) => source)).join('\n')],
  );
}

function outputs(bricks: readonly Brick[]): Item[] {
  // The start is worked out afresh on every run, so as an output it would show in every plan.
  return bricks
    .filter(({ purpose }) => purpose !== 'start')
    .flatMap((brick) =>
      declarationsOf(brick, 'output').map(({ name, description }) =>
        block('output', [name], attributes({ description, value: ref(`module.${brick.purpose}.${name}`) })),
      ),
    );
}

function compose(provider: Provider, kind: WrappedKind): Wrapper {
  const composition = compositions[kind];
  const name = `terraform-${provider}-patchwindow-wrapper-${composition.purpose}`;
  const bricks = composition.bricks.map((purpose) => builtInBrick(provider, purpose));
  const takesTags = bricks.some((brick) =>
    declarationsOf(brick, 'variable').some((input) => input.name === 'tags'),
  );

  const files = new Map([
    [
      'main.tf',
      [wrapperHeading, printHcl([comment(composition.summary)]), printHcl(bricks.map(brickCall))].join('\n'),
    ],
    ['outputs.tf', printHcl(outputs(bricks))],
    ...variableFiles(bricks),
  ]);
  if (takesTags) {
    const tags = call('merge', marksOf(name), ref('var.tags'));
    files.set('locals.tf', printHcl([block('locals', [], attributes({ tags }))]));
  }
  return { name, files, bricks, takesTags };
}

const composed = new Map<string, Wrapper>();

/** The Wrapper for a kind of schedule. It depends on nothing that the user wrote. */
export function builtInWrapper(provider: Provider, kind: WrappedKind): Wrapper {
  const key = `${provider} ${kind}`;
  const wrapper = composed.get(key) ?? compose(provider, kind);
  composed.set(key, wrapper);
  return wrapper;
}
