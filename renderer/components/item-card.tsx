import { Dismiss16Regular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import type { JsonPath } from '../../shared/support/json';
import { setValue } from '../store/edit/values';
import { useReveal } from './field';
import { OtherFindings } from './findings';
import { IconButton } from './icon-button';

interface Props {
  readonly path: JsonPath;
  readonly title: string;
  readonly subtitle?: string;
  /** The keys that have a field of their own inside. */
  readonly fields: readonly string[];
  readonly children: ReactNode;
}

/** One removable item of a list in the project. */
export function ItemCard({ path, title, subtitle, fields, children }: Props): ReactElement {
  return (
    <div className="item-card" role="group" aria-label={title} ref={useReveal(path)}>
      <div className="item-title">
        <strong>{title}</strong>
        <span className="muted small">{subtitle}</span>
      </div>
      <OtherFindings path={path} shownAt={fields} />
      {children}
      <div className="item-remove">
        <IconButton
          label={`Remove ${title}`}
          size="small"
          icon={<Dismiss16Regular />}
          onClick={() => setValue(path, undefined)}
        />
      </div>
    </div>
  );
}
