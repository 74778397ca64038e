import type { ReactElement } from 'react';
import { lintRules, optionalCodes } from '../../../../shared/modules/lint/all-rules';
import { lintSettingsName, withRuleOff } from '../../../../shared/modules/lint/settings';
import type { Operation } from '../../../../shared/modules/tree/editor';
import { Section } from '../../../components/field';
import { Note } from '../../../components/note';
import { useLint } from '../../../store/checks/lint';
import { Tick } from '../controls/buttons';

const turn =
  (code: string, isOn: boolean): Operation =>
  (editor) =>
    editor.write(lintSettingsName, withRuleOff(editor.textOf(lintSettingsName) ?? null, code, !isOn));

export function RulesSection(): ReactElement {
  const off = useLint(({ options }) => options.off);
  const problem = useLint((state) => state.problem);
  return (
    <Section title="Rules for this repository">
      {problem !== null && <Note severity="error">{problem}</Note>}
      <div className="rule-list">
        {lintRules
          .filter(({ code }) => optionalCodes.includes(code))
          .map(({ code, summary }) => (
            <div key={code} title={summary}>
              <Tick label={code} checked={!off.includes(code)} write={(isOn) => turn(code, isOn)} />
            </div>
          ))}
      </div>
      <p className="hint">
        Point at a rule to see what it checks. Rules that you turn off are saved in {lintSettingsName}, and
        are off for patchwindow lint too.
      </p>
    </Section>
  );
}
