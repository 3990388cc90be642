BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0005');
CREATE TABLE events (
	table_id VARCHAR NOT NULL, 
	sequence INTEGER NOT NULL, 
	format INTEGER NOT NULL, 
	stored DOUBLE NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (table_id, sequence), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "events" VALUES('aq5vvtd34k5y',1,1,1.79872159708981060985e+09,'{"type":"opened","game":"chess","seats":[{"role":"White","kind":"user","name":"alice","owner":"alice","display_name":"Alice Müller"},{"role":"Black","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798721597.0884764,"clock":{"base":600.0,"increment":0.0,"per_move":0.0}}');
INSERT INTO "events" VALUES('aq5vvtd34k5y',2,1,1.79872159709690213197e+09,'{"type":"sat","at":0.005239366000296286,"request":"bob r8","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('aq5vvtd34k5y',3,1,1.79872159710129094116e+09,'{"type":"moved","at":0.006443956000111939,"seat":0,"move":"e2e4","clock":600.0}');
INSERT INTO "events" VALUES('aq5vvtd34k5y',4,1,1.79872159710441899306e+09,'{"type":"moved","at":0.007106330000169692,"seat":1,"move":"e7e5","clock":600.0}');
INSERT INTO "events" VALUES('aq5vvtd34k5y',5,1,1.79872159710899233824e+09,'{"type":"offered","at":0.008177702000466525,"request":"alice r9","seat":0,"kind":"adjourn"}');
INSERT INTO "events" VALUES('aq5vvtd34k5y',6,1,1.79872159711279225348e+09,'{"type":"adjourned","at":0.009137628000644327,"request":"bob r10","clocks":[599.998,600.0]}');
INSERT INTO "events" VALUES('aq5vvtd34k5y',7,1,1.7987215971187868118e+09,'{"type":"offered","at":0.011965130000589852,"request":"alice r11","seat":0,"kind":"resume"}');
INSERT INTO "events" VALUES('aq5vvtd34k5y',8,1,1.79872159712260580068e+09,'{"type":"resumed","at":0.01277734700079236,"request":"bob r12"}');
INSERT INTO "events" VALUES('aq5vvtd34k5y',9,1,1.798721597129365921e+09,'{"type":"offered","at":0.013995226001043193,"request":"alice r13","seat":0,"kind":"adjourn"}');
INSERT INTO "events" VALUES('aq5vvtd34k5y',10,1,1.79872159714373564725e+09,'{"type":"adjourned","at":0.0178177460011284,"request":"bob r14","clocks":[599.993,600.0]}');
INSERT INTO "events" VALUES('bfyvhasqycri',1,1,1.79872159717361474037e+09,'{"type":"opened","game":"chess","seats":[{"role":"White","kind":"user","name":"alice","owner":"alice","display_name":"Alice Müller"},{"role":"Black","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798721597.1730542,"clock":{"base":0.0,"increment":0.0,"per_move":259200.0}}');
INSERT INTO "events" VALUES('bfyvhasqycri',2,1,1.7987215971812973022e+09,'{"type":"sat","at":0.0020490650003921473,"request":"bob r16","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('bfyvhasqycri',3,1,1.79872159718549442294e+09,'{"type":"moved","at":0.0030488719999084424,"seat":0,"move":"d2d4","clock":259200.0}');
INSERT INTO "events" VALUES('bfyvhasqycri',4,1,1.79872159719142913824e+09,'{"type":"moved","at":0.003796752999733144,"seat":1,"move":"d7d5","clock":259200.0}');
CREATE TABLE links (
	hash VARCHAR NOT NULL, 
	owner VARCHAR, 
	expires DOUBLE NOT NULL, 
	uses_left INTEGER NOT NULL, 
	used_by VARCHAR, 
	resets_password BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (hash)
);
CREATE TABLE match_reports (
	match_id VARCHAR NOT NULL, 
	results INTEGER NOT NULL, 
	report TEXT, 
	reported_results INTEGER, 
	PRIMARY KEY (match_id), 
	FOREIGN KEY(match_id) REFERENCES matches (id)
);
CREATE TABLE matches (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	created DOUBLE NOT NULL, 
	format INTEGER NOT NULL, 
	settings TEXT NOT NULL, 
	book TEXT NOT NULL, 
	dice_key VARCHAR, 
	PRIMARY KEY (id)
);
CREATE TABLE rating_history (
	player VARCHAR NOT NULL, 
	game VARCHAR NOT NULL, 
	games INTEGER NOT NULL, 
	rated DOUBLE NOT NULL, 
	rating DOUBLE NOT NULL, 
	PRIMARY KEY (player, game, games)
);
CREATE TABLE ratings (
	game VARCHAR NOT NULL, 
	player VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	rating DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	volatility DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	updated DOUBLE NOT NULL, 
	game_name VARCHAR, 
	PRIMARY KEY (game, player)
);
CREATE TABLE relations (
	owner VARCHAR NOT NULL, 
	other VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	PRIMARY KEY (owner, other)
);
INSERT INTO "relations" VALUES('alice','mallory','block');
CREATE TABLE reports (
	report VARCHAR NOT NULL, 
	created DOUBLE NOT NULL, 
	"by" VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	"table" VARCHAR, 
	closed BOOLEAN DEFAULT 0 NOT NULL, 
	closed_by VARCHAR, 
	PRIMARY KEY (report)
);
INSERT INTO "reports" VALUES('m36nwibzkepm',1.79872159704352402691e+09,'alice','mallory','Rude.',NULL,0,NULL);
CREATE TABLE reviews (
	table_id VARCHAR NOT NULL, 
	ply INTEGER NOT NULL, 
	format INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (table_id, ply), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
CREATE TABLE sanctions (
	player VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	created DOUBLE NOT NULL, 
	"by" VARCHAR NOT NULL, 
	reason TEXT NOT NULL, 
	until DOUBLE, 
	PRIMARY KEY (player, kind)
);
INSERT INTO "sanctions" VALUES('mallory','ban',1.79872159706028389935e+09,'alice','',NULL);
CREATE TABLE seats (
	table_id VARCHAR NOT NULL, 
	seat INTEGER NOT NULL, 
	name VARCHAR, 
	owner VARCHAR, 
	rating_change DOUBLE, 
	player VARCHAR, 
	game VARCHAR, 
	game_name VARCHAR, 
	visibility VARCHAR, 
	created DOUBLE, 
	PRIMARY KEY (table_id, seat), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "seats" VALUES('aq5vvtd34k5y',0,'alice','alice',NULL,'alice','chess','chess','public',1.7987215970884764195e+09);
INSERT INTO "seats" VALUES('aq5vvtd34k5y',1,'bob','bob',NULL,'bob','chess','chess','public',1.7987215970884764195e+09);
INSERT INTO "seats" VALUES('bfyvhasqycri',0,'alice','alice',NULL,'alice','chess','chess','public',1.79872159717305421825e+09);
INSERT INTO "seats" VALUES('bfyvhasqycri',1,'bob','bob',NULL,'bob','chess','chess','public',1.79872159717305421825e+09);
CREATE TABLE storage (
	owner VARCHAR NOT NULL, 
	bytes BIGINT NOT NULL, 
	PRIMARY KEY (owner)
);
CREATE TABLE tables (
	id VARCHAR NOT NULL, 
	game VARCHAR NOT NULL, 
	private BOOLEAN NOT NULL, 
	created DOUBLE NOT NULL, 
	match_id VARCHAR, 
	fixture INTEGER, 
	ended DOUBLE, 
	last_sequence INTEGER, 
	plies INTEGER, 
	aborted BOOLEAN, 
	game_name VARCHAR, 
	visibility VARCHAR, 
	PRIMARY KEY (id), 
	FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "tables" VALUES('aq5vvtd34k5y','chess',0,1.7987215970884764195e+09,NULL,NULL,NULL,NULL,NULL,NULL,'chess','public');
INSERT INTO "tables" VALUES('bfyvhasqycri','chess',0,1.79872159717305421825e+09,NULL,NULL,NULL,NULL,NULL,NULL,'chess','public');
CREATE TABLE tenant (
	server VARCHAR NOT NULL, 
	PRIMARY KEY (server)
);
CREATE TABLE tokens (
	hash VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	created DOUBLE NOT NULL, 
	api BOOLEAN DEFAULT 0 NOT NULL, 
	resets_password BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (hash)
);
INSERT INTO "tokens" VALUES('c1e6f3ea4ac23b0799974c6911029bb788ff59659bceaf21c1f2ca41d660bb0a','alice','',1.79872159679423880571e+09,0,0);
INSERT INTO "tokens" VALUES('ad15a7e1d1bd6a9a9ebfd1e44188478191fd94a5b3a7f88a9ae95eaa7b159557','alice','bot',1.79872159695001578331e+09,1,0);
INSERT INTO "tokens" VALUES('8c682f684690c531ec2fe14d6b243b8686fbe866b710015cb03a74c3f5f0fcfd','mallory','',1.79872159697320199017e+09,0,0);
INSERT INTO "tokens" VALUES('f98f914caa2ea0938f8192b68c80d9c164f03b02933a7b624eced3f7a8e904c9','bob','',1.79872159707996225356e+09,0,0);
CREATE TABLE tournament_events (
	tournament_id VARCHAR NOT NULL, 
	sequence BIGINT NOT NULL, 
	format INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (tournament_id, sequence), 
	FOREIGN KEY(tournament_id) REFERENCES tournaments (id)
);
CREATE TABLE tournaments (
	id VARCHAR NOT NULL, 
	game VARCHAR NOT NULL, 
	game_name VARCHAR NOT NULL, 
	created DOUBLE NOT NULL, 
	checkpoint BIGINT NOT NULL, 
	ended DOUBLE, 
	players INTEGER NOT NULL, 
	rounds INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE uptimes (
	began DOUBLE NOT NULL, 
	ended DOUBLE NOT NULL, 
	PRIMARY KEY (began)
);
INSERT INTO "uptimes" VALUES(1798721590.0,1798725197.0);
CREATE TABLE users (
	"key" VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	token_hash VARCHAR, 
	created DOUBLE NOT NULL, 
	display_name VARCHAR, 
	display_key VARCHAR, 
	password_hash VARCHAR, 
	guest BOOLEAN DEFAULT 0 NOT NULL, 
	organiser BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY ("key"), 
	UNIQUE (token_hash)
);
INSERT INTO "users" VALUES('alice','alice','c1e6f3ea4ac23b0799974c6911029bb788ff59659bceaf21c1f2ca41d660bb0a',1.79872159679331445692e+09,'Alice Müller','alicemuller','$argon2id$v=19$m=19456,t=2,p=1$l7aeYzcLIGaySXJMxjUYbg$kkodxGKtjjj+yUjwMuNMLZHuwJv/Y+M8pNaGHw+Bino',0,1);
INSERT INTO "users" VALUES('mallory','mallory','8c682f684690c531ec2fe14d6b243b8686fbe866b710015cb03a74c3f5f0fcfd',1.79872159697282600404e+09,NULL,NULL,NULL,0,0);
INSERT INTO "users" VALUES('bob','bob','f98f914caa2ea0938f8192b68c80d9c164f03b02933a7b624eced3f7a8e904c9',1.79872159707960629459e+09,NULL,NULL,NULL,0,0);
CREATE UNIQUE INDEX users_by_display_name ON users (display_key);
CREATE INDEX tokens_by_owner ON tokens (owner);
CREATE INDEX links_by_owner ON links (owner);
CREATE INDEX relations_by_other ON relations (other);
CREATE INDEX reports_by_created ON reports (closed, created);
CREATE INDEX ratings_by_player ON ratings (player);
CREATE INDEX ratings_by_rank ON ratings (game_name, game, rating DESC, player);
CREATE INDEX tables_by_game ON tables (visibility, game, created, id);
CREATE INDEX tables_by_game_name ON tables (visibility, game_name, created, id);
CREATE INDEX tables_by_created ON tables (visibility, created, id);
CREATE INDEX tables_by_ended ON tables (ended);
CREATE INDEX tables_by_match ON tables (match_id, created, id);
CREATE INDEX seats_by_created ON seats (player, visibility, created, table_id);
CREATE INDEX seats_by_game ON seats (player, visibility, game, created, table_id);
CREATE INDEX seats_by_game_name ON seats (player, visibility, game_name, created, table_id);
COMMIT;
