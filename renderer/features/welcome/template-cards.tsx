import type { ReactElement } from 'react';
import { templates, type Template } from '../../../shared/project/templates';

export function TemplateCards({ onPick }: { readonly onPick: (template: Template) => void }): ReactElement {
  return (
    <div className="cards">
      {templates
        .filter(({ group }) => group === 'Update Manager')
        .map((template) => (
          <button key={template.id} type="button" className="card-button" onClick={() => onPick(template)}>
            <strong>{template.title}</strong>
            <span className="muted">{template.summary}</span>
          </button>
        ))}
    </div>
  );
}
