import './styles/index.css';
import { render } from 'preact';
import { App } from './frame/app.js';
import { keepFocus } from './frame/focus.js';
import { followKey } from './frame/keyring.js';
import { followRenames } from './frame/renaming.js';

followKey();
followRenames();
keepFocus();
render(<App />, document.getElementById('app') ?? document.body);
