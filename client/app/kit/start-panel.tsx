import type { ComponentChildren, VNode } from 'preact';
import { Check } from './fields.js';
import { useListing, type ChosenListing } from './listing.js';
import { unreachable } from './reach.js';
import { useStore } from './store.js';
import { TaskButton } from './task-button.js';

export interface WayToStart {
  label: string;
  /** Whether the lobby shows the room: as the player chooses for its kind, or whatever they do. */
  listing: ChosenListing | 'always' | 'never';
  /** Calls `startRoom`, `hostRoom` or `quickMatch`. */
  start: (choices: { listed: boolean }) => Promise<void>;
}

interface StartPanelProps {
  game: string;
  /** The first is the main one, and should give somebody who is alone a game at once. */
  ways: WayToStart[];
  /** The chosen options in a few words, shown while their fields are folded away. */
  summary?: string;
  /** The fields of the options. */
  children?: ComponentChildren;
}

/** The part of a game's card in the lobby that starts it. */
export function StartPanel({ game, ways, summary, children }: StartPanelProps): VNode {
  const [solo, setSolo] = useListing(game, 'solo');
  const [invitation, setInvitation] = useListing(game, 'invitation');
  const listed = { solo, invitation, always: true, never: false };
  const has = (kind: ChosenListing): boolean => ways.some(({ listing }) => listing === kind);
  const onlySolo = has('solo') && !has('invitation');
  const fixed = ways.filter(({ listing }) => listing === 'always' || listing === 'never');
  const note = fixed.length > 0 && (
    <p class="small muted">
      {fixed.map(({ label, listing }) => `“${label}” is ${listing} listed.`).join(' ')}
    </p>
  );
  const cutOff = useStore(unreachable);
  const chosen = [
    summary,
    invitation && 'invitations listed',
    !solo && (onlySolo ? 'by link only' : 'computer games by link only'),
  ];

  return (
    <div class="start-panel stack">
      <div class="ways-or-why">
        <div class="ways">
          {ways.map(({ label, listing, start }, n) => (
            <TaskButton
              key={n}
              class={n === 0 ? 'primary' : ''}
              disabled={cutOff}
              task={() => start({ listed: listed[listing] })}
            >
              {label}
            </TaskButton>
          ))}
        </div>
        {cutOff && <p class="why small">The server cannot be reached</p>}
      </div>
      <details class="fold">
        <summary>
          Options <span class="muted">{chosen.filter(Boolean).join(' · ')}</span>
        </summary>
        <div class="stack">
          {children}
          {onlySolo ? (
            <>
              <Check label="List it in the lobby" value={solo} onChange={setSolo} />
              {note}
            </>
          ) : (
            <fieldset class="field">
              <legend>List in the lobby</legend>
              {has('solo') && (
                <Check label="Computer games, to watch" value={solo} onChange={setSolo} />
              )}
              {has('invitation') && (
                <Check
                  label="Invitations, for anyone to join"
                  value={invitation}
                  onChange={setInvitation}
                />
              )}
              {note}
            </fieldset>
          )}
        </div>
      </details>
    </div>
  );
}
