// The view. Parlour puts the lobby, the invitation, the result, the rematch and the replay around it.
import type { LiveRoom, Predict } from 'parlour/client';
import { COLUMNS, drop, openColumns, ROWS, type State } from '../board.js';
import type { game } from '../game.js';
import './index.css';

type Room = LiveRoom<typeof game>;

const canDrop = (state: State, seat: number | null, column: number): boolean =>
  seat === state.turn && openColumns(state).includes(column);

/** Plays one's own move into `room.predicted`, so that it shows before the server has answered. */
export const predict: Predict<typeof game> = (state, { column }, { seat }) =>
  canDrop(state, seat, column) ? drop(state, column) : state;

export function mount(element: HTMLElement, room: Room): () => void {
  const buttons = Array.from({ length: COLUMNS }, (_, column) => {
    const button = document.createElement('button');
    button.append(...Array.from({ length: ROWS }, () => document.createElement('span')));
    // If the server refuses the move, Parlour takes the disc back and says why.
    button.onclick = () => isPlayable(room, column) && room.act({ column });
    return button;
  });
  const board = document.createElement('div');
  board.className = 'connect-four';
  board.append(...buttons);
  element.append(board);

  function draw(): void {
    buttons.forEach((button, column) => drawColumn(button, column, room));
  }
  draw();
  return room.onChange(draw);
}

function isPlayable({ predicted, seat, status }: Room, column: number): boolean {
  return status === 'playing' && canDrop(predicted, seat, column);
}

function drawColumn(button: HTMLButtonElement, column: number, room: Room): void {
  const { board, win } = room.predicted;
  const discs = board[column];
  const names = discs.map((seat) => room.seats[seat]?.name);
  button.ariaLabel = `Column ${column + 1}: ${names.join(', ') || 'empty'}`;
  // Unlike `disabled`, this lets the button keep the keyboard's focus.
  button.ariaDisabled = String(!isPlayable(room, column));

  [...button.children].forEach((slot, row) => {
    slot.className = row < discs.length ? `disc seat-${discs[row]}` : 'hole';
    if (win?.line.some(([x, y]) => x === column && y === row)) slot.classList.add('winning');
  });
}
