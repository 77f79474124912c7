import type { JSX } from 'preact';
import { AppContext, useApp, type App } from '../app.js';
import { Dialogs } from '../dialogs/dialogs.js';
import { Menu, MenuBackdrop } from '../widgets/menu.js';
import { Guide } from './guide.js';
import { Banners, Notices } from './notices.js';
import { Sidebar } from './sidebar.js';
import { StatusBar } from './status-bar.js';
import { OptionBar, ToolRail } from './tool-bars.js';
import { Tooltip } from './tooltip.js';
import { TopBar } from './top-bar.js';

/** All that surrounds the views. */
export function Frame({ app }: { app: App }): JSX.Element {
  return (
    <AppContext.Provider value={app}>
      <TopBar />
      <div class="banners">
        <Banners />
        {app.shell.showsGuide.value && <Guide />}
      </div>
      <OptionBar />
      <ToolRail />
      {app.shell.isUp.value && app.shell.showsPanels.value && <Sidebar />}
      <StatusBar />
      <Notices />
      <ContextMenu />
      <Dialogs />
      <Tooltip />
      <div class="drop-cover">Drop a level, a model, images or WAD files</div>
    </AppContext.Provider>
  );
}

function ContextMenu(): JSX.Element | null {
  const { contextMenu } = useApp().shell;
  const menu = contextMenu.value;
  if (!menu) return null;
  const close = (): void => void (contextMenu.value = undefined);
  return (
    <>
      <MenuBackdrop onClose={close} />
      <Menu
        key={menu}
        {...menu}
        title="Context menu"
        entries={() => menu.entries}
        onClose={close}
      />
    </>
  );
}
