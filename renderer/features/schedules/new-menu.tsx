import {
  Button,
  Menu,
  MenuGroup,
  MenuGroupHeader,
  MenuItem,
  MenuList,
  MenuPopover,
  MenuTrigger,
} from '@fluentui/react-components';
import { Add16Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { templates } from '../../../shared/project/templates';
import { groupBy } from '../../../shared/support/collections';
import { addFromTemplate } from '../../store/edit/schedules';

export function NewMenu(): ReactElement {
  return (
    <Menu>
      <MenuTrigger>
        <Button icon={<Add16Regular />}>New schedule</Button>
      </MenuTrigger>
      <MenuPopover>
        <MenuList>
          {Array.from(
            groupBy(templates, ({ group }) => group),
            ([group, members]) => (
              <MenuGroup key={group}>
                <MenuGroupHeader>{group}</MenuGroupHeader>
                {members.map((template) => (
                  <MenuItem
                    key={template.id}
                    subText={template.summary}
                    onClick={() => addFromTemplate(template)}
                  >
                    {template.title}
                  </MenuItem>
                ))}
              </MenuGroup>
            ),
          )}
        </MenuList>
      </MenuPopover>
    </Menu>
  );
}
