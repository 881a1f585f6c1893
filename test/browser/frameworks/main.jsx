// A page on which a test shows the recipes of docs/frameworks.md, and a component of its own.
import { connect } from 'parlour/client';
import { useClient, useJoin, useMatch } from 'parlour/react';
import { kalah } from 'parlour/shared';
import { Activity, StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot, hydrateRoot } from 'react-dom/client';
import { mount as mountSvelte } from 'svelte';
import { createApp } from 'vue';
import { App } from './app.tsx';
import SvelteBoard from './Board.svelte';
import VueBoard from './Board.vue';
import { mount } from './view.tsx';

const { document, location } = globalThis;
const element = document.querySelector('main');
const renders = [];
let root;

/** Notes each of its renders. All that it gives the hooks is new each time. */
function Probe({ roomId, match, login }) {
  const client = useClient('/', { credential: () => login });
  const joined = useJoin(client, roomId, { as: 'player', predict: (view) => view });
  const matched = useMatch(client, match ? { game: 'kalah', options: { pits: 4 } } : null);
  const { room, error, pending } = match ? matched : joined;
  renders.push({ asked: roomId, got: room?.id, pending });
  return error?.code ?? (room ? `${room.status} ${room.id}` : `pending: ${pending}`);
}

const views = {
  React: (room) => mount(element, room),
  Vue: (room) => createApp(VueBoard, { room }).mount(element),
  Svelte: (room) => mountSvelte(SvelteBoard, { target: element, props: { room } }),
};

Object.assign(globalThis, {
  renders,
  async showView([framework, roomId]) {
    views[framework](await connect(location.origin).join(roomId, { as: 'player', predict: kalah }));
  },
  hydrateApp([html, roomId]) {
    element.innerHTML = html;
    hydrateRoot(
      element,
      <StrictMode>
        <App roomId={roomId} />
      </StrictMode>,
    );
  },
  showProbe(props) {
    const { key, mode = 'visible', ...rest } = props ?? {};
    root ??= createRoot(element);
    flushSync(() =>
      root.render(
        <StrictMode>
          <Activity mode={mode}>{props && <Probe key={key} {...rest} />}</Activity>
        </StrictMode>,
      ),
    );
  },
});
