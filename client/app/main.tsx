import './styles/index.css';
import { render } from 'preact';
import { App } from './frame/app.js';

render(<App />, document.getElementById('app') ?? document.body);
