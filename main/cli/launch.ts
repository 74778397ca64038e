import { Chunks } from './chunks';

new Chunks(__dirname).require('./main.cjs');
