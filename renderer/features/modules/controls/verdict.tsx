import type { ReactElement } from 'react';
import { checkInput, type InputVerdict } from '../../../../shared/evaluate/terraform/inputs';
import { definitionsOf } from '../../../../shared/modules/tree/definitions';
import type { Module } from '../../../../shared/modules/tree/module';
import type { Expression } from '../../../../shared/syntax/hcl/syntax';
import { Note } from '../../../components/note';
import { SeverityIcon } from '../../../components/severity-icon';

export function verdictOn(
  module: Module,
  name: string,
  given: ReadonlyMap<string, Expression>,
): InputVerdict {
  return checkInput(name, { ...definitionsOf(module), given });
}

/** Says nothing of a value that is not refused, unless asked to. */
export function VerdictNote({
  verdict,
  isAsked,
}: {
  readonly verdict: InputVerdict;
  readonly isAsked?: boolean;
}): ReactElement | null {
  const text = verdict.messages.join('\n');
  if (verdict.outcome === 'refused')
    return (
      <Note severity="error" code="refused">
        {text}
      </Note>
    );
  if (!isAsked) return null;
  if (verdict.outcome === 'unknown')
    return (
      <Note severity="info" code="unknown">
        Patchwindow cannot check this value, so run Terraform to be sure. {text}
      </Note>
    );
  return (
    <span className="row small" data-code="accepted">
      <SeverityIcon severity={null} /> Accepted
    </span>
  );
}
