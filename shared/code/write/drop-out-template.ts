import { getNodeValue, type Node } from 'jsonc-parser';
import { unique } from '../../support/collections';
import { valueAt, type Json, type JsonKey, type JsonPath } from '../../support/json';
import { nowFormat, ownFunctions, ownNamespace } from '../../syntax/arm/own-functions';
import { toJson } from '../../syntax/arm/template';
import { applyEdits, editsFor, nodeAt } from '../../syntax/json/edit';
import { parseTemplateText } from '../../syntax/json/template-text';
import type { Instant } from '../../time/calendar';
import { isoInUtc } from '../../time/format';
import { seatOf } from './in-template';
import type { Revision } from './revision';

// The resources of an extra run get a condition that is false once Azure would refuse them.

const nowName = 'patchwindowNow';
const isBefore = `${ownNamespace}.isBefore(`;
const namespace = { namespace: ownNamespace, members: { isBefore: toJson(ownFunctions.isBefore) } };
const nowParameter = {
  type: 'string',
  defaultValue: `[utcNow('${nowFormat}')]`,
  metadata: { description: 'Leaves out the extra runs that are over. Leave it at its default.' },
};

class Template {
  constructor(
    private readonly revision: Revision,
    private readonly path: string,
  ) {}

  get text(): string {
    return this.revision.tree.source.files.get(this.path) ?? '';
  }

  private nodeAt(path: JsonPath): Node | undefined {
    return nodeAt(parseTemplateText(this.text).root, path);
  }

  get(...path: JsonPath): unknown {
    const node = this.nodeAt(path);
    return node && getNodeValue(node);
  }

  /** Undefined removes the member. */
  put(holder: JsonPath, key: JsonKey, json: Json | undefined): void {
    const [node, { text }] = [this.nodeAt(holder), this];
    if (node)
      this.revision.perform((editor) =>
        editor.write(this.path, applyEdits(text, editsFor(text, node, { kind: 'put', key, json }))),
      );
  }

  /** The namespaces of its functions, in order. */
  get namespaces(): unknown[] {
    return (
      this.nodeAt(['functions'])?.children?.map((each) => valueAt(getNodeValue(each), ['namespace'])) ?? []
    );
  }
}

/** Undefined unless the copy and its links are all at the top of the root's own template. */
function resourcesOfCopy(revision: Revision): { template: Template; indexes: number[] } | undefined {
  const { resource, attached, root } = revision.original;
  const seats = [resource, ...attached.map((each) => each.resource)].map((part) => seatOf(revision, part));
  const indexes = seats.flatMap((seat) => (seat?.file === root.path ? [seat.index] : []));
  return indexes.length === seats.length
    ? { template: new Template(revision, root.path), indexes: unique(indexes) }
    : undefined;
}

/** It does nothing where a resource has a condition already, or the copy is one turn of a loop. */
export function gateInTemplate(revision: Revision, end: Instant): void {
  const { template, indexes = [] } = resourcesOfCopy(revision) ?? {};
  if (!template || template.get('resources', indexes[0] ?? 0, 'copy') !== undefined) return;
  if (indexes.some((index) => template.get('resources', index, 'condition') !== undefined)) return;
  if (template.get('parameters') === undefined) template.put([], 'parameters', { [nowName]: nowParameter });
  else if (template.get('parameters', nowName) === undefined)
    template.put(['parameters'], nowName, nowParameter);
  if (template.get('functions') === undefined) template.put([], 'functions', [namespace]);
  else if (!template.namespaces.includes(ownNamespace))
    template.put(['functions'], template.namespaces.length, namespace);
  const condition = `[${isBefore}'${isoInUtc(end)}', parameters('${nowName}'))]`;
  for (const index of indexes) template.put(['resources', index], 'condition', condition);
}

/** The parameter and the function go with the last condition that uses them. */
export function ungateInTemplate(revision: Revision): void {
  const { template, indexes = [] } = resourcesOfCopy(revision) ?? {};
  const use = `parameters('${nowName}')`;
  if (!template?.text.includes(use)) return;
  for (const index of indexes)
    if (String(template.get('resources', index, 'condition')).includes(use))
      template.put(['resources', index], 'condition', undefined);
  if (template.text.includes(use)) return;
  template.put(['parameters'], nowName, undefined);
  if (template.text.includes(isBefore)) return;
  const { namespaces } = template;
  if (namespaces.length === 1) template.put([], 'functions', undefined);
  else template.put(['functions'], namespaces.indexOf(ownNamespace), undefined);
}
