import { slotIn } from '../../../evaluate/arm/assign';
import { emptyScope, type DeploymentTarget } from '../../../evaluate/arm/scope';
import { asDeclared } from '../../../evaluate/arm/secrets';
import { parameterOf, type TemplateArguments } from '../../../evaluate/arm/template-scope';
import {
  child,
  deferred,
  OpenMembers,
  type NamedValue,
  type TemplateValue,
} from '../../../evaluate/arm/value';
import { borrowedDocument, type BicepDocument } from '../../../evaluate/bicep/document';
import {
  computed,
  evaluateBicep,
  unknownFrom,
  unknownValue,
  type BicepScope,
} from '../../../evaluate/bicep/evaluate';
import { Unknown } from '../../../evaluate/datum';
import type { Place } from '../../../support/place';
import { rememberingEach } from '../../../support/remember';
import type { BicepFile, Deployable } from '../../../syntax/bicep/syntax';
import type { ReadProblem } from '../../resource-instance';
import { fileDocument, openDocument, readOnly } from '../arm/document';
import { isBicep } from '../arm/file-kinds';
import { absenceOf, openAt } from '../arm/open';
import type { TemplateReader } from '../arm/resources';
import { outputsOf, type DeployedTemplate } from '../arm/templates';
import type { CodeFiles } from '../files';
import type { BicepBuild } from './build';
import { copiesOf, symbolOf, type Copy } from './copies';
import { asInTemplate } from './declared';
import { bicepAt, isRemote, pathFrom, syntaxProblemOf } from './files';
import { scopeOfFile } from './names';
import { publicNameOf, standInFor } from './verified-modules';

/** What all the files of one root are read with. */
export interface BicepReading {
  readonly files: CodeFiles;
  readonly reader: TemplateReader;
  readonly restored: BicepBuild['modules'];
}

/** Where a module is deployed from, and with what. */
export interface ModuleCall {
  readonly caller: BicepFile;
  readonly source: string;
  readonly place: Place;
  readonly args: TemplateArguments;
  readonly target: DeploymentTarget;
  /** The files that lead here. */
  readonly chain: readonly string[];
}

export type OpenedModule = BicepDeployment | DeployedTemplate | { readonly problem: ReadProblem };

function argumentsOf({ body }: Copy): TemplateArguments {
  return {
    valueOf(name) {
      const params = child(body, 'params');
      const content = (params ?? body).content();
      if (!params || !(content instanceof Unknown)) return child(params, name);
      return computed(unknownFrom(content, params.place(), 'an object'), params.place());
    },
    slotFor: (name) => slotIn(body, ['params', name]),
  };
}

function openRemote(reading: BicepReading, call: ModuleCall): OpenedModule {
  const { caller, source, place, args, target, chain } = call;
  const reason = `This is inside ${source}. Only its inputs can be changed.`;
  const standIn = standInFor(publicNameOf(reading.files, caller, source));
  const text = reading.restored[source];
  if (text !== undefined) {
    const opened = openDocument(readOnly({ ...fileDocument(source, text), placeAt: () => place }, reason));
    return 'value' in opened ? reading.reader.templates.deploy(opened.value, args, chain, target) : opened;
  }
  if (standIn) return new BicepDeployment(reading, borrowedDocument(standIn, place, reason), call);
  const message = `The code of ${source} is not here. Run bicep restore to fetch it.`;
  return { problem: { message, place } };
}

export function openModule(reading: BicepReading, call: ModuleCall): OpenedModule {
  const { files, reader } = reading;
  const { caller, source, place, args, target } = call;
  if (isRemote(source)) return openRemote(reading, call);
  const path = pathFrom(caller, source);
  const unread = (why: string): OpenedModule => ({
    problem: { message: `This module was not read. ${why}`, place },
  });
  if (call.chain.includes(path)) return unread(`${path} calls itself.`);
  if (files.read(path) === undefined)
    return unread(
      path.startsWith('../') ? `To read ${path}, open the folder above.` : absenceOf(files, path).message,
    );
  const chain = [...call.chain, path];
  const document = isBicep(path) ? bicepAt(files, path) : undefined;
  if (document) {
    const problem = syntaxProblemOf(document);
    return problem ? { problem } : new BicepDeployment(reading, document, { args, target, chain });
  }
  const opened = openAt(files, path);
  return 'value' in opened ? reader.templates.deploy(opened.value, args, chain, target) : opened;
}

/** A Bicep file, with what its names mean in one deployment. */
export class BicepDeployment {
  readonly scope: BicepScope;
  private readonly chain: readonly string[];

  constructor(
    private readonly reading: BicepReading,
    readonly document: BicepDocument,
    { args, target, chain }: Pick<ModuleCall, 'args' | 'target' | 'chain'>,
  ) {
    const { budget } = reading.reader;
    this.chain = chain;
    this.scope = scopeOfFile(
      reading.files,
      document,
      { ...emptyScope(budget), target },
      {
        parameter(written, scope) {
          const fallback = written.value && evaluateBicep(written.value, scope);
          return parameterOf(
            { name: written.name, declaration: asInTemplate(written, scope), fallback },
            args,
            budget,
          );
        },
        deployable: (declaration) =>
          symbolOf(this.copiesOf(declaration), document.placeAt(declaration.nameStart), (copy) =>
            declaration.kind === 'module'
              ? copy.symbolWith([['outputs', deferred(() => this.outputsOfCall(copy))]])
              : copy.symbol(),
          ),
      },
    );
  }

  readonly copiesOf: (declaration: Deployable) => Copy[] = rememberingEach((declaration: Deployable) =>
    copiesOf(declaration, this.scope),
  );

  readonly moduleOf: (copy: Copy) => OpenedModule = rememberingEach((copy: Copy) =>
    openModule(this.reading, {
      caller: this.document.file,
      source: copy.declaration.source,
      place: copy.place,
      args: argumentsOf(copy),
      target: copy.target,
      chain: this.chain,
    }),
  );

  get outputs(): NamedValue[] {
    return this.document.file.declarations.flatMap((each): NamedValue[] => {
      if (each.kind !== 'output' || !each.value) return [];
      const value = evaluateBicep(each.value, this.scope);
      return [[each.name, deferred(() => asDeclared(value, each.name, asInTemplate(each, this.scope)))]];
    });
  }

  private outputsOfCall(copy: Copy): TemplateValue {
    const { declaration, place, isDeployed } = copy;
    // Code reaches one that may be switched off through `.?`, or behind the same condition.
    if (isDeployed === false) return computed(null, place);
    const module = this.moduleOf(copy);
    if ('problem' in module)
      return unknownValue(place, `This is an output of ${declaration.name}. ${module.problem.message}`);
    const outputs = module instanceof BicepDeployment ? module.outputs : outputsOf(module);
    return computed(
      new OpenMembers(outputs, unknownValue(place, `This output of ${declaration.name} is not known.`)),
      place,
    );
  }
}
