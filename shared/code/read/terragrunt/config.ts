import { memberOf } from '../../../evaluate/terraform/access';
import { fail, NotKnown } from '../../../evaluate/terraform/failure';
import { asDefault } from '../../../evaluate/terraform/marks';
import { objectValue, unknownValue } from '../../../evaluate/terraform/value';
import type {
  Document,
  ExpressionSite,
  UnknownValue as Gap,
  Value,
} from '../../../evaluate/terraform/value-model';
import { limits, pastLimit } from '../../../support/limits';
import { folderOf, joinPath } from '../../../support/paths';
import { once } from '../../../support/remember';
import { blocksOf, isTrue, plainText } from '../../../syntax/hcl/query';
import { keysOf, traversalsIn } from '../../../syntax/hcl/references';
import { firstLabelOf } from '../terraform/configuration';
import { placeIn, siteAt } from '../terraform/documents';
import { orUnknown, type RootEvaluation } from '../terraform/evaluation';
import { callOutside, resolved } from '../terraform/outside';
import { argumentsIn, sectionOf, type Argument, type Section } from '../terraform/section';
import { gapAt } from '../terraform/unknowns';
import { holderFor } from '../terraform/variables';
import { callTerragrunt } from './functions';
import { merged } from './merge';

/** What the files of one read of a unit share. */
export interface UnitReading {
  readonly evaluation: RootEvaluation;
  readonly folder: string;
  /** By path, for `read_terragrunt_config`. Undefined while one is being read. */
  readonly configs: Map<string, Value | undefined>;
}

interface Include {
  readonly name: string;
  readonly strategy: string;
  readonly isExposed: boolean;
  readonly config: TerragruntConfig | Gap;
}

/** A block, with the file in whose scope it is worked out. */
export interface ConfigBlock {
  readonly section: Section;
  readonly valueOf: (name: string) => Value | undefined;
}

/** One Terragrunt file, as a unit or as a part of one. Each value is worked out when it is first read. */
export class TerragruntConfig {
  /** What `get_terragrunt_dir` gives. An included file takes it from the file that includes it. */
  readonly folder: string;
  readonly evaluation: RootEvaluation;
  private readonly values = new Map<string, Value | undefined>();
  private readonly locals: ReadonlyMap<string, Argument>;
  private included: readonly Include[] | undefined;

  constructor(
    readonly unit: UnitReading,
    readonly file: Document,
    readonly includer?: TerragruntConfig,
    private readonly depth = 0,
  ) {
    this.folder = includer?.folder ?? folderOf(file.path);
    this.evaluation = unit.evaluation.in(folderOf(file.path));
    this.locals = new Map(blocksOf(file, 'locals').flatMap((block) => [...argumentsIn(file, block)]));
    const [problem] = file.problems;
    if (problem) unit.evaluation.report(problem.message, placeIn(file, problem));
  }

  /** Terragrunt allows one level. Their paths are worked out before anything else, so they see no include. */
  get includes(): readonly Include[] {
    if (this.included) return this.included;
    this.included = [];
    return (this.included = this.includer ? [] : this.own('include').map((block) => this.includeOf(block)));
  }

  /** The file itself last, after those that are merged into it. */
  get layers(): (TerragruntConfig | Gap)[] {
    return [
      ...this.includes.flatMap(({ strategy, config }) => (strategy === 'no_merge' ? [] : config)),
      this,
    ];
  }

  /** Of several with one label, the last counts. */
  blocks(type: string): ConfigBlock[] {
    return this.layers.flatMap((layer) => (layer instanceof TerragruntConfig ? layer.own(type) : []));
  }

  inside({ section }: ConfigBlock, type: string): ConfigBlock[] {
    const holder = this.layers.find(
      (layer) => layer instanceof TerragruntConfig && layer.file === section.file,
    );
    const nested = section.nested.filter(({ block }) => block.type === type);
    return holder instanceof TerragruntConfig ? nested.map((each) => holder.blockOf(each)) : [];
  }

  /** Undefined for a unit whose own folder has the code. */
  readonly source = once((): Value | undefined => {
    for (const layer of this.layers.toReversed()) {
      const source =
        layer instanceof TerragruntConfig ? layer.own('terraform').at(-1)?.valueOf('source') : layer;
      if (source && source.kind !== 'null') return source;
    }
    return undefined;
  });

  inputs(): Value {
    return this.once('inputs', siteAt(this.file, this.file), () =>
      this.includes.reduceRight((own, { strategy, config }) => {
        if (strategy === 'no_merge') return own;
        return merged(
          config instanceof TerragruntConfig ? config.inputs() : config,
          own,
          strategy === 'deep',
        );
      }, this.ownInputs()),
    );
  }

  /** What `read_terragrunt_config` gives. */
  read(path: string): Value {
    const { configs, evaluation } = this.unit;
    if (configs.has(path)) return configs.get(path) ?? fail(`${path} reads itself.`);
    if (this.depth >= limits.chain)
      throw new NotKnown(pastLimit(limits.chain, 'files that each name the next'));
    const file = evaluation.library.documents.at(path);
    if (!file) throw new NotKnown(evaluation.library.documents.whyMissing(path));
    configs.set(path, undefined);
    const value = new TerragruntConfig(this.unit, file, undefined, this.depth + 1).asValue();
    configs.set(path, value);
    return value;
  }

  /** `reads` tells which parts will be read, so that the others need not be worked out. */
  private asValue(reads: (...path: string[]) => boolean = () => true): Value {
    const site = siteAt(this.file, this.file);
    const rest = (name: string): readonly [string, Value] => [
      name,
      gapAt(`Patchwindow does not work out the ${name} of ${this.file.path}.`, site),
    ];
    return orUnknown(site, () =>
      objectValue([
        ...['dependency', 'dependencies', 'remote_state', 'generate', 'feature'].map(rest),
        [
          'terraform',
          objectValue([['source', this.source() ?? gapAt(`${this.file.path} has no source.`, site)]]),
        ],
        ['locals', this.allLocals((name) => reads('locals', name))],
        ...(reads('inputs') ? [['inputs', this.inputs()] as const] : []),
      ]),
    );
  }

  private ownInputs(): Value {
    const argument = argumentsIn(this.file, this.file).get('inputs');
    return argument
      ? this.valueOf(argument)
      : asDefault(objectValue([]), holderFor(this.file, this.file), 'inputs');
  }

  private own(type: string): ConfigBlock[] {
    return blocksOf(this.file, type).map((block) => this.blockOf(sectionOf(this.file, block)));
  }

  private blockOf(section: Section): ConfigBlock {
    const valueOf = (name: string): Value | undefined => {
      const argument = section.arguments.get(name);
      return argument && this.valueOf(argument);
    };
    return { section, valueOf };
  }

  private includeOf({ section, valueOf }: ConfigBlock): Include {
    const { documents } = this.evaluation.library;
    const site = siteAt(section.file, section.block);
    let file: Document | undefined;
    const outcome = orUnknown(site, () => {
      const path = resolved(valueOf('path') ?? fail('It has no path.'), this.evaluation);
      file = documents.at(path);
      return unknownValue(documents.whyMissing(path));
    });
    const written = (name: string): Argument['attribute']['value'] | undefined =>
      section.arguments.get(name)?.attribute.value;
    const why = outcome.kind === 'unknown' ? outcome.reason : '';
    return {
      name: firstLabelOf(section),
      strategy: plainText(written('merge_strategy')) ?? 'shallow',
      isExposed: isTrue(written('expose')),
      config: file
        ? new TerragruntConfig(this.unit, file, this, this.depth)
        : gapAt(`The file that is included here is not read. ${why}`, site),
    };
  }

  private once(name: string, site: ExpressionSite, work: () => Value): Value {
    const { evaluation, values } = this;
    return evaluation.clock.once(values, name, () => orUnknown(site, work)) ?? evaluation.cycleAt(name, site);
  }

  private local(name: string): Value {
    const argument = this.locals.get(name) ?? fail(`There is no local.${name}.`);
    return this.once(`local.${name}`, siteAt(argument.file, argument.attribute), () =>
      this.valueOf(argument),
    );
  }

  private allLocals(isRead: (name: string) => boolean = () => true): Value {
    return objectValue([...this.locals.keys()].filter(isRead).map((name) => [name, this.local(name)]));
  }

  /** As far as one expression reads them. A shared file can have many locals that no input needs. */
  private exposed({ node }: ExpressionSite): Value {
    const paths = traversalsIn(node)
      .map(keysOf)
      .filter(([root]) => root === 'include');
    const isRead = (path: readonly string[]): boolean =>
      paths.some(([, ...keys]) => path.every((step, index) => (keys[index] ?? step) === step));
    const all = this.includes
      .filter(({ isExposed }) => isExposed)
      .map(({ name, config }) => {
        const reads = (...path: string[]): boolean => isRead(name === '' ? path : [name, ...path]);
        return [name, config instanceof TerragruntConfig ? config.asValue(reads) : config] as const;
      });
    // One without a label stands for `include` itself.
    return all.find(([name]) => name === '')?.[1] ?? objectValue(all);
  }

  /** What a stack has written beside the unit. */
  private stackValues(): Value {
    const file = this.evaluation.library.documents.at(joinPath(this.folder, 'terragrunt.values.hcl'));
    if (!file) throw new NotKnown('The values of this unit come from a stack.');
    return objectValue(
      Array.from(argumentsIn(file, file), ([name, argument]) => [name, this.evaluation.valueOf(argument)]),
    );
  }

  private lookup(root: string, site: ExpressionSite): Value {
    if (root === 'local') return this.allLocals();
    if (root === 'include') return this.exposed(site);
    if (root === 'values') return this.stackValues();
    if (root === 'dependency')
      return gapAt('The outputs of a dependency are known only once it has been applied.', site);
    throw new NotKnown(`${root} is not known until Terragrunt runs.`);
  }

  private valueOf(argument: Argument): Value {
    const { file, attribute } = argument;
    return this.evaluation.valueOf(argument, {
      lookup: (root, name) => {
        if (root === 'local' && name !== undefined) return this.local(name);
        const whole = this.lookup(root, { file, node: attribute.value });
        return name === undefined ? whole : memberOf(whole, name);
      },
      call: (name, args, node) =>
        callTerragrunt(name, args, { file, node }, this) ??
        callOutside(name, args, { file, node }, this.evaluation),
    });
  }
}
