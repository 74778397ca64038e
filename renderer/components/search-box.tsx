import { Input } from '@fluentui/react-components';
import { Search16Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';

export const searchBoxId = 'list-search';

interface Props {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** Above a view's list. There is one on the page, which Ctrl+F finds. */
export function SearchBox({ label, value, onChange }: Props): ReactElement {
  return (
    <Input
      id={searchBoxId}
      data-own-undo
      type="search"
      aria-label={label}
      placeholder="Search"
      contentBefore={<Search16Regular />}
      value={value}
      onChange={(_, data) => onChange(data.value)}
    />
  );
}
