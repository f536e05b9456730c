export default 'select 1';
