import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ParlourError } from '../../shared/protocol/errors.js';
import type { Context } from '../app/context.js';
import type { HostedGame } from '../games/built-in.js';
import { setUpApi } from './api.js';
import { errorHandler } from './errors.js';
import { serveGamePages, type GamePages } from './game-pages.js';
import { guardRoutes } from './guard.js';
import { notFound, sendPlainNotFound } from './not-found.js';
import { hideFromHost } from './openapi.js';
import { ownPage, sdkModule } from './own-page.js';
import { page, sendPage } from './page.js';
import { addRoomRoutes } from './rooms-api.js';
import { addStatusRoutes } from './status-api.js';

interface Site {
  hosted: HostedGame[];
  folder: string | null;
  gamePages: GamePages;
  publicUrl: string | null;
  ownsApp: boolean;
}

/** All that Parlour serves over HTTP. */
export async function addRoutes(
  scope: FastifyInstance,
  context: Context,
  { hosted, folder, gamePages, publicUrl, ownsApp }: Site,
): Promise<void> {
  const { prefix } = scope;
  const onError = errorHandler(context.metrics);
  scope.setErrorHandler((error, request, reply) => {
    // On the page, a site's own handler may want to lead a visitor to its login.
    if (!ownsApp && !(error instanceof ParlourError)) throw error;
    onError(error, request, reply);
  });
  scope.addHook('onRoute', hideFromHost);
  await scope.register(
    async (site) => {
      if (prefix) site.addHook('onRequest', addMissingSlash);
      await (folder ? ownPage(site, folder) : page(site));
      await serveGamePages(site, gamePages, folder);
      if (prefix || ownsApp)
        site.setNotFoundHandler(notFound(folder ? sendPlainNotFound : sendPage));
    },
    // Under a prefix, the page's not-found handler leaves the site free to set one in its place.
    { prefix: ownsApp && !prefix ? '/' : undefined },
  );
  await scope.register(sdkModule);
  await scope.register(async (api) => {
    api.setErrorHandler(onError);
    await setUpApi(api, context);
    addStatusRoutes(api, context, publicUrl, gamePages);
    addRoomRoutes(api, context);
    for (const { game, routes } of hosted) {
      await api.register(async (theirs) => {
        guardRoutes(theirs, context.gate, game.id);
        if (routes) await theirs.register(routes);
      });
    }
  });
}

/** From `/play`, a page's relative links would lead out of `/play/`. */
async function addMissingSlash(
  { url, server }: FastifyRequest,
  reply: FastifyReply,
): Promise<void> {
  const [path, search = ''] = url.split(/(\?.*)/);
  if (path === server.prefix)
    await reply.redirect(`.${path.slice(path.lastIndexOf('/'))}/${search}`);
}
