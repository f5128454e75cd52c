import { Fragment } from 'react';
import { Menu, MenuItem, Popover, Separator } from 'react-aria-components';
import type { OpenMenu } from './menu.tsx';

export function MenuPopover({ anchor, groups, onClose }: OpenMenu & { onClose: () => void }) {
  return (
    <Popover
      isOpen
      onOpenChange={onClose}
      triggerRef={{ current: anchor }}
      placement="bottom end"
      offset={4}
      aria-label="Menu"
    >
      <Menu className="menu" aria-label="Actions" autoFocus="first" onClose={onClose}>
        {groups.map((entries, index) => (
          <Fragment key={entries[0]?.label}>
            {index > 0 && <Separator />}
            {entries.map(({ label, keys, run }) => (
              // The menu gives the focus back as it closes, so the action comes after that.
              <MenuItem key={label} className="menu-item" textValue={label} onAction={() => setTimeout(run, 30)}>
                <span className="grow clip">{label}</span>
                {keys && <kbd>{keys}</kbd>}
              </MenuItem>
            ))}
          </Fragment>
        ))}
      </Menu>
    </Popover>
  );
}
