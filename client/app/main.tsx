import './styles/index.css';
import { render } from 'preact';
import { App } from './frame/app.js';
import { followKey } from './frame/keyring.js';

followKey();
render(<App />, document.getElementById('app') ?? document.body);
