SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.parlour_insert_entry(into_room bigint, fields jsonb) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
   DECLARE
     entry entries := jsonb_populate_record(NULL::entries, fields);
   BEGIN
     entry.room := into_room;
     INSERT INTO entries SELECT entry.* ON CONFLICT DO NOTHING;
     IF NOT FOUND THEN RETURN false; END IF;
     IF entry.seats IS NOT NULL THEN
       DELETE FROM owners WHERE room = into_room;
       INSERT INTO owners SELECT into_room, jsonb_array_elements_text(fields->'owners');
     END IF;
     RETURN true;
   END $$;
CREATE FUNCTION public.parlour_write(change jsonb) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
   DECLARE
     target bigint;
     given rooms;
   BEGIN
     IF change ? 'entry' THEN
       -- Writers to one room take turns here, and the room cannot be deleted under them.
       SELECT serial INTO target FROM rooms WHERE id = change->>'id' FOR NO KEY UPDATE;
       IF NOT FOUND THEN RETURN false; END IF;
       IF NOT parlour_insert_entry(target, change->'entry') THEN RETURN false; END IF;
     END IF;
     IF change ? 'summary' THEN
       given := jsonb_populate_record(NULL::rooms, change->'summary');
       UPDATE rooms SET status = given.status, seats = given.seats, next = given.next,
         due_at = given.due_at, active_at = given.active_at WHERE serial = target;
     END IF;
     IF change ? 'room' THEN
       given := jsonb_populate_record(NULL::rooms, change->'room');
       INSERT INTO rooms OVERRIDING USER VALUE SELECT given.*
         ON CONFLICT DO NOTHING RETURNING serial INTO target;
       IF NOT FOUND THEN RETURN false; END IF;
       RETURN parlour_insert_entry(target, change->'head');
     END IF;
     RETURN true;
   END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.entries (
    room bigint NOT NULL,
    seq bigint NOT NULL,
    at bigint NOT NULL,
    status text NOT NULL,
    version bigint NOT NULL,
    state text NOT NULL,
    events text NOT NULL,
    actor integer,
    action_id text COLLATE pg_catalog."C",
    action text,
    seats text,
    next text
);
CREATE TABLE public.health (
    probe text NOT NULL
);
CREATE TABLE public.owners (
    room bigint NOT NULL,
    owner text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.parlour (
    version integer,
    id uuid
);
CREATE TABLE public.rooms (
    serial bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL,
    options text NOT NULL,
    listed boolean NOT NULL,
    open boolean NOT NULL,
    collection text,
    seek_key text COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    status text NOT NULL,
    seats text NOT NULL,
    next text,
    due_at bigint,
    active_at bigint NOT NULL
);
ALTER TABLE public.rooms ALTER COLUMN serial ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.rooms_serial_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
INSERT INTO public.entries VALUES (1, 0, 1798269768777, 'waiting', 1, '{"pits":[[6,6,6,6,6,6],[6,6,6,6,6,6]],"stores":[0,0],"turn":0,"winner":null,"capture":"always","movedAt":1798269768777}', '[]', NULL, NULL, NULL, '[null,null]', NULL);
INSERT INTO public.entries VALUES (1, 1, 1798269768813, 'waiting', 1, '{"pits":[[6,6,6,6,6,6],[6,6,6,6,6,6]],"stores":[0,0],"turn":0,"winner":null,"capture":"always","movedAt":1798269768777}', '[]', NULL, NULL, NULL, '[{"name":"Ann","owner":"DM-5eG62dEcI7C88jWCYvTGLc78IVn-s3nYmk-48TwM"},null]', NULL);
INSERT INTO public.entries VALUES (1, 2, 1798269768823, 'playing', 1, '{"pits":[[6,6,6,6,6,6],[6,6,6,6,6,6]],"stores":[0,0],"turn":0,"winner":null,"capture":"always","movedAt":1798269768823}', '[]', NULL, NULL, NULL, '[{"name":"Ann","owner":"DM-5eG62dEcI7C88jWCYvTGLc78IVn-s3nYmk-48TwM"},{"name":"Bo","owner":"7pXk3TWuX4ULadalxbki_sOV90jIzb2D-AJscb34eNg"}]', NULL);
INSERT INTO public.entries VALUES (1, 3, 1798269768828, 'playing', 1, '{"pits":[[6,0,7,7,7,7],[7,6,6,6,6,6]],"stores":[1,0],"turn":1,"winner":null,"capture":"always","movedAt":1798269768828}', '[{"type":"sow","seat":0,"pit":1,"captured":0,"again":false}]', 0, '"first"', '{"type":"sow","pit":1}', NULL, NULL);
INSERT INTO public.health VALUES ('');
INSERT INTO public.owners VALUES (1, 'DM-5eG62dEcI7C88jWCYvTGLc78IVn-s3nYmk-48TwM');
INSERT INTO public.owners VALUES (1, '7pXk3TWuX4ULadalxbki_sOV90jIzb2D-AJscb34eNg');
INSERT INTO public.parlour VALUES (1, '709a886c-dd8c-4c6c-942a-17ddd391d791');
INSERT INTO public.rooms OVERRIDING SYSTEM VALUE VALUES (1, '2b6a2c6b-f844-4698-8249-5fadfbcfc7f1', 'kalah', '{"pits":6,"stones":6,"capture":"always"}', true, false, NULL, NULL, 1798269768777, 'playing', '[{"name":"Ann","owner":"DM-5eG62dEcI7C88jWCYvTGLc78IVn-s3nYmk-48TwM"},{"name":"Bo","owner":"7pXk3TWuX4ULadalxbki_sOV90jIzb2D-AJscb34eNg"}]', NULL, NULL, 1798269720000);
SELECT pg_catalog.setval('public.rooms_serial_seq', 1, true);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (room, seq);
ALTER TABLE ONLY public.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (room, owner);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_id_key UNIQUE (id);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (serial);
CREATE UNIQUE INDEX entries_once ON public.entries USING btree (room, actor, action_id) WHERE (action_id IS NOT NULL);
CREATE INDEX owners_rooms ON public.owners USING btree (owner, room);
CREATE INDEX rooms_collected ON public.rooms USING btree (collection, serial) WHERE (collection IS NOT NULL);
CREATE INDEX rooms_due ON public.rooms USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX rooms_idle ON public.rooms USING btree (active_at);
CREATE INDEX rooms_listed ON public.rooms USING btree (serial) WHERE listed;
CREATE INDEX rooms_listed_by_both ON public.rooms USING btree (game, status, serial) WHERE listed;
CREATE INDEX rooms_listed_by_game ON public.rooms USING btree (game, serial) WHERE listed;
CREATE INDEX rooms_listed_by_status ON public.rooms USING btree (status, serial) WHERE listed;
CREATE INDEX rooms_live ON public.rooms USING btree (active_at, serial) WHERE (listed AND (status <> 'finished'::text));
CREATE INDEX rooms_live_by_game ON public.rooms USING btree (game, active_at, serial) WHERE (listed AND (status <> 'finished'::text));
CREATE UNIQUE INDEX rooms_seeking ON public.rooms USING btree (seek_key) WHERE ((seek_key IS NOT NULL) AND (status = 'waiting'::text));
CREATE INDEX rooms_waiting ON public.rooms USING btree (active_at) WHERE (status = 'waiting'::text);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_room_fkey FOREIGN KEY (room) REFERENCES public.rooms(serial) ON DELETE CASCADE;
ALTER TABLE ONLY public.owners
    ADD CONSTRAINT owners_room_fkey FOREIGN KEY (room) REFERENCES public.rooms(serial) ON DELETE CASCADE;
