BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0006');
CREATE TABLE claims (
	"key" VARCHAR NOT NULL, 
	node VARCHAR NOT NULL, 
	PRIMARY KEY ("key"), 
	FOREIGN KEY(node) REFERENCES nodes (id) ON DELETE CASCADE
);
CREATE TABLE events (
	table_id VARCHAR NOT NULL, 
	sequence INTEGER NOT NULL, 
	format INTEGER NOT NULL, 
	stored DOUBLE NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (table_id, sequence), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "events" VALUES('mwd442k92i5f',1,1,1.79887208631364226346e+09,'{"type":"opened","game":"chess","seats":[{"role":"White","kind":"user","name":"alice","owner":"alice"},{"role":"Black","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872086.3129113,"rated":true}');
INSERT INTO "events" VALUES('mwd442k92i5f',2,1,1.79887208632575058939e+09,'{"type":"sat","at":0.0007873839995227172,"request":"bob r1","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('mwd442k92i5f',3,1,1.79887208632792258266e+09,'{"type":"moved","at":0.0020956640000804327,"seat":0,"move":"e2e3","charged":0.0013}');
INSERT INTO "events" VALUES('mwd442k92i5f',4,1,1.79887208635002779962e+09,'{"type":"moved","at":0.0031127579995882115,"seat":1,"move":"g8f6","charged":0.001}');
INSERT INTO "events" VALUES('mwd442k92i5f',5,1,1.79887208635161304466e+09,'{"type":"moved","at":0.004058669998812547,"seat":0,"move":"d1f3","charged":0.0009}');
INSERT INTO "events" VALUES('mwd442k92i5f',6,1,1.79887208635305333136e+09,'{"type":"moved","at":0.004973792999408033,"seat":1,"move":"c7c6","charged":0.0009}');
INSERT INTO "events" VALUES('mwd442k92i5f',7,1,1.79887208637021946905e+09,'{"type":"moved","at":0.0059005479988627485,"seat":0,"move":"b1c3","charged":0.0009}');
INSERT INTO "events" VALUES('mwd442k92i5f',8,1,1.79887208637169981008e+09,'{"type":"moved","at":0.006805452998378314,"seat":1,"move":"d7d6","charged":0.0009}');
INSERT INTO "events" VALUES('mwd442k92i5f',9,1,1.79887208639011692999e+09,'{"type":"ended","at":0.007573050998871622,"request":"alice r15","reason":"resignation","utilities":[-1.0,1.0],"scores":[0.0,1.0],"by":[0],"position":"rnbqkb1r/pp2pppp/2pp1n2/8/8/2N1PQ2/PPPP1PPP/R1B1KBNR w KQkq - 0 4","last_turn":{"seat":0,"charged":0.0008}}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',1,1,1.79887208643474030495e+09,'{"type":"opened","game":"chess","seats":[{"role":"White","kind":"user","name":"alice","owner":"alice"},{"role":"Black","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872086.4343698,"rated":true}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',2,1,1.79887208643628144265e+09,'{"type":"sat","at":0.0006464400003096671,"request":"bob r17","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',3,1,1.79887208643899822232e+09,'{"type":"moved","at":0.0021521999997276,"seat":0,"move":"h2h4","charged":0.0015}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',4,1,1.79887208644887566571e+09,'{"type":"moved","at":0.003086548999817751,"seat":1,"move":"g7g5","charged":0.0009}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',5,1,1.79887208645040512088e+09,'{"type":"moved","at":0.012043622999954096,"seat":0,"move":"g2g4","charged":0.009}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',6,1,1798872086.45429,'{"type":"moved","at":0.012944819999574975,"seat":1,"move":"f8g7","charged":0.0009}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',7,1,1.79887208645568203923e+09,'{"type":"moved","at":0.013851266998244682,"seat":0,"move":"e2e4","charged":0.0009}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',8,1,1.79887208645964837071e+09,'{"type":"moved","at":0.015011118998700113,"seat":1,"move":"g7h6","charged":0.0012}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',9,1,1.79887208647057819359e+09,'{"type":"moved","at":0.01607273599893233,"seat":0,"move":"f2f3","charged":0.0011}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',10,1,1.79887208647690320009e+09,'{"type":"moved","at":0.017073119999622577,"seat":1,"move":"b7b6","charged":0.001}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',11,1,1.79887208647860670097e+09,'{"type":"moved","at":0.022186424999745213,"seat":0,"move":"b1c3","charged":0.0051}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',12,1,1.79887208648014640813e+09,'{"type":"moved","at":0.023212876999423315,"seat":1,"move":"e8f8","charged":0.001}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',13,1,1.79887208649019718171e+09,'{"type":"moved","at":0.024227697000242188,"seat":0,"move":"h1h3","charged":0.001}');
INSERT INTO "events" VALUES('f4pfh5ent7sh',14,1,1.79887208649293208126e+09,'{"type":"moved","at":0.02646099900084664,"seat":1,"move":"e7e5","charged":0.0022}');
INSERT INTO "events" VALUES('j9ngc23e3b72',1,1,1.79887208650613021846e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"user","name":"alice","owner":"alice"},{"role":"Yellow","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872086.505819,"rated":true}');
INSERT INTO "events" VALUES('j9ngc23e3b72',2,1,1.79887208650748801237e+09,'{"type":"sat","at":0.000576809999984107,"request":"bob r44","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('j9ngc23e3b72',3,1,1.79887208651580548287e+09,'{"type":"moved","at":0.008286366999527672,"seat":0,"move":"4","charged":0.0077}');
INSERT INTO "events" VALUES('j9ngc23e3b72',4,1,1.79887208651736283304e+09,'{"type":"moved","at":0.009185230000184674,"seat":1,"move":"5","charged":0.0009}');
INSERT INTO "events" VALUES('j9ngc23e3b72',5,1,1798872086.51885,'{"type":"moved","at":0.0102007119994596,"seat":0,"move":"7","charged":0.001}');
INSERT INTO "events" VALUES('j9ngc23e3b72',6,1,1.79887208652338790896e+09,'{"type":"moved","at":0.011066453000239562,"seat":1,"move":"7","charged":0.0009}');
INSERT INTO "events" VALUES('j9ngc23e3b72',7,1,1798872086.53429,'{"type":"moved","at":0.012003348000689584,"seat":0,"move":"1","charged":0.0009}');
INSERT INTO "events" VALUES('j9ngc23e3b72',8,1,1.79887208653562378881e+09,'{"type":"moved","at":0.012870610999925702,"seat":1,"move":"6","charged":0.0009}');
INSERT INTO "events" VALUES('j9ngc23e3b72',9,1,1.79887208653686952596e+09,'{"type":"ended","at":0.013515428000573593,"request":"alice r58","reason":"resignation","utilities":[-1.0,1.0],"scores":[0.0,1.0],"by":[0],"position":"457716","last_turn":{"seat":0,"charged":0.0006}}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',1,1,1.79887208655814909933e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"user","name":"alice","owner":"alice"},{"role":"Yellow","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872086.5576205,"rated":true}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',2,1,1798872086.56181,'{"type":"sat","at":0.0006137789996500942,"request":"bob r60","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',3,1,1.79887208656333279612e+09,'{"type":"moved","at":0.0015630070001861895,"seat":0,"move":"4","charged":0.0009}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',4,1,1.79887208656611204148e+09,'{"type":"moved","at":0.002394924999862269,"seat":1,"move":"3","charged":0.0008}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',5,1,1.7988720865712797642e+09,'{"type":"moved","at":0.0032321429998773965,"seat":0,"move":"6","charged":0.0008}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',6,1,1.79887208657806897159e+09,'{"type":"moved","at":0.004160231000241765,"seat":1,"move":"7","charged":0.0009}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',7,1,1.79887208658453202252e+09,'{"type":"moved","at":0.005022866000217618,"seat":0,"move":"2","charged":0.0009}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',8,1,1.79887208658686208726e+09,'{"type":"moved","at":0.005888808000236168,"seat":1,"move":"5","charged":0.0009}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',9,1,1.7988720865896086693e+09,'{"type":"moved","at":0.006776349999199738,"seat":0,"move":"1","charged":0.0009}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',10,1,1.79887208660231256484e+09,'{"type":"moved","at":0.007690191999245144,"seat":1,"move":"3","charged":0.0009}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',11,1,1.79887208660384535783e+09,'{"type":"moved","at":0.008626354999250907,"seat":0,"move":"1","charged":0.0009}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',12,1,1.79887208660549473759e+09,'{"type":"moved","at":0.009745208998538146,"seat":1,"move":"1","charged":0.0011}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',13,1,1.79887208661038661e+09,'{"type":"moved","at":0.010688464998565905,"seat":0,"move":"1","charged":0.0009}');
INSERT INTO "events" VALUES('2h6s9awe8w2t',14,1,1.79887208661190414423e+09,'{"type":"moved","at":0.011699206997946021,"seat":1,"move":"6","charged":0.001}');
INSERT INTO "events" VALUES('2m2wm9defrp7',1,1,1.79887208662898969652e+09,'{"type":"opened","game":"checkers","seats":[{"role":"Black","kind":"user","name":"alice","owner":"alice"},{"role":"White","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872086.627804,"rated":true}');
INSERT INTO "events" VALUES('2m2wm9defrp7',2,1,1.79887208663040018084e+09,'{"type":"sat","at":0.0005965970003671828,"request":"bob r87","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('2m2wm9defrp7',3,1,1.79887208663442564006e+09,'{"type":"moved","at":0.0015240540005834191,"seat":0,"move":"9-14","charged":0.0009}');
INSERT INTO "events" VALUES('2m2wm9defrp7',4,1,1.79887208664230823515e+09,'{"type":"moved","at":0.0024171860013666446,"seat":1,"move":"21-17","charged":0.0009}');
INSERT INTO "events" VALUES('2m2wm9defrp7',5,1,1.798872086643733263e+09,'{"type":"moved","at":0.0033199760009665624,"seat":0,"move":"14x21","charged":0.0009}');
INSERT INTO "events" VALUES('2m2wm9defrp7',6,1,1.79887208664518189428e+09,'{"type":"moved","at":0.004259546000866976,"seat":1,"move":"24-19","charged":0.0009}');
INSERT INTO "events" VALUES('2m2wm9defrp7',7,1,1798872086.65789,'{"type":"moved","at":0.005154863000825571,"seat":0,"move":"10-14","charged":0.0009}');
INSERT INTO "events" VALUES('2m2wm9defrp7',8,1,1.79887208665939044949e+09,'{"type":"moved","at":0.006076439000025857,"seat":1,"move":"19-15","charged":0.0009}');
INSERT INTO "events" VALUES('2m2wm9defrp7',9,1,1.7988720866605949402e+09,'{"type":"ended","at":0.006748286000402004,"request":"alice r101","reason":"resignation","utilities":[-1.0,1.0],"scores":[0.0,1.0],"by":[0],"position":"B:W15,22,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,11,12,14,21","last_turn":{"seat":0,"charged":0.0007}}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',1,1,1.79887208668525457383e+09,'{"type":"opened","game":"checkers","seats":[{"role":"Black","kind":"user","name":"alice","owner":"alice"},{"role":"White","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872086.684904,"rated":true}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',2,1,1.79887208670175814629e+09,'{"type":"sat","at":0.0008408450003116741,"request":"bob r103","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',3,1,1.798872086706104517e+09,'{"type":"moved","at":0.0019319980001455406,"seat":0,"move":"10-15","charged":0.0011}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',4,1,1.79887208671413207057e+09,'{"type":"moved","at":0.0028563300002133474,"seat":1,"move":"21-17","charged":0.0009}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',5,1,1.79887208671649646753e+09,'{"type":"moved","at":0.004129975000068953,"seat":0,"move":"15-18","charged":0.0013}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',6,1,1.7988720867259862423e+09,'{"type":"moved","at":0.005148913000084576,"seat":1,"move":"23x14","charged":0.001}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',7,1,1.79887208674194169037e+09,'{"type":"moved","at":0.006124269999418175,"seat":0,"move":"9x18","charged":0.001}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',8,1,1.79887208675392961504e+09,'{"type":"moved","at":0.0070870520003154525,"seat":1,"move":"22x15","charged":0.001}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',9,1,1.79887208676595711709e+09,'{"type":"moved","at":0.008066555999903358,"seat":0,"move":"11x18","charged":0.001}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',10,1,1.79887208677201175686e+09,'{"type":"moved","at":0.009023628999784705,"seat":1,"move":"26-23","charged":0.001}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',11,1,1.79887208677855443958e+09,'{"type":"moved","at":0.010096908999912557,"seat":0,"move":"12-16","charged":0.0011}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',12,1,1.79887208678194785121e+09,'{"type":"moved","at":0.01104358999964461,"seat":1,"move":"23x14","charged":0.0009}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',13,1,1.79887208678624153134e+09,'{"type":"moved","at":0.011995974000456044,"seat":0,"move":"5-9","charged":0.001}');
INSERT INTO "events" VALUES('cwmxqzv4thz2',14,1,1.79887208680182600025e+09,'{"type":"moved","at":0.012873507001131657,"seat":1,"move":"14x5","charged":0.0009}');
INSERT INTO "events" VALUES('c84dxe3agxzd',1,1,1.7988720868222177029e+09,'{"type":"opened","game":"go","seats":[{"role":"Black","kind":"user","name":"alice","owner":"alice"},{"role":"White","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872086.8216379,"rated":true}');
INSERT INTO "events" VALUES('c84dxe3agxzd',2,1,1.79887208683359384533e+09,'{"type":"sat","at":0.0006966640003156499,"request":"bob r130","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('c84dxe3agxzd',3,1,1.79887208684207606321e+09,'{"type":"moved","at":0.0016872300002432894,"seat":0,"move":"J6","charged":0.001}');
INSERT INTO "events" VALUES('c84dxe3agxzd',4,1,1.79887208686193680764e+09,'{"type":"moved","at":0.0025969830003305105,"seat":1,"move":"A9","charged":0.0009}');
INSERT INTO "events" VALUES('c84dxe3agxzd',5,1,1.79887208687002468111e+09,'{"type":"moved","at":0.003594339999835938,"seat":0,"move":"D2","charged":0.001}');
INSERT INTO "events" VALUES('c84dxe3agxzd',6,1,1.79887208687849783897e+09,'{"type":"moved","at":0.004564046000268718,"seat":1,"move":"G3","charged":0.001}');
INSERT INTO "events" VALUES('c84dxe3agxzd',7,1,1.79887208688208723064e+09,'{"type":"moved","at":0.005585349000284623,"seat":0,"move":"D5","charged":0.001}');
INSERT INTO "events" VALUES('c84dxe3agxzd',8,1,1.79887208689016580578e+09,'{"type":"moved","at":0.006680940000478586,"seat":1,"move":"H2","charged":0.0011}');
INSERT INTO "events" VALUES('c84dxe3agxzd',9,1,1.79887208689395856854e+09,'{"type":"ended","at":0.007506605999878957,"request":"alice r144","reason":"resignation","utilities":[-1.0,1.0],"scores":[0.0,1.0],"by":[0],"position":"O8/9/9/8X/3X5/9/6O2/3X3O1/9 b - play","last_turn":{"seat":0,"charged":0.0008}}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',1,1,1.79887208691713356973e+09,'{"type":"opened","game":"go","seats":[{"role":"Black","kind":"user","name":"alice","owner":"alice"},{"role":"White","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872086.9122686,"rated":true}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',2,1,1.79887208692180895807e+09,'{"type":"sat","at":0.0008518949998688186,"request":"bob r146","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',3,1,1.79887208692393803601e+09,'{"type":"moved","at":0.001989704999687092,"seat":0,"move":"G5","charged":0.0011}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',4,1,1.79887208693253016476e+09,'{"type":"moved","at":0.0030093549994489877,"seat":1,"move":"C8","charged":0.001}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',5,1,1.79887208693956065176e+09,'{"type":"moved","at":0.004095328000403242,"seat":0,"move":"B7","charged":0.0011}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',6,1,1.79887208695432901381e+09,'{"type":"moved","at":0.0052445700002863305,"seat":1,"move":"E8","charged":0.0011}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',7,1,1798872086.95804,'{"type":"moved","at":0.006242618000214861,"seat":0,"move":"G3","charged":0.001}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',8,1,1.79887208696200084686e+09,'{"type":"moved","at":0.007174422999923991,"seat":1,"move":"D5","charged":0.0009}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',9,1,1.79887208696601700783e+09,'{"type":"moved","at":0.008137886999975308,"seat":0,"move":"B5","charged":0.001}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',10,1,1.79887208697116947166e+09,'{"type":"moved","at":0.010254389999317937,"seat":1,"move":"H8","charged":0.0021}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',11,1,1798872086.97424,'{"type":"moved","at":0.011329983999530668,"seat":0,"move":"A9","charged":0.0011}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',12,1,1.79887208697800970082e+09,'{"type":"moved","at":0.012392562999593792,"seat":1,"move":"A7","charged":0.0011}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',13,1,1.79887208698209428783e+09,'{"type":"moved","at":0.013408796999101469,"seat":0,"move":"E1","charged":0.001}');
INSERT INTO "events" VALUES('uyh7bxhz3nni',14,1,1.79887208698603463167e+09,'{"type":"moved","at":0.01442287699865119,"seat":1,"move":"J8","charged":0.001}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',1,1,1.79887208699743247029e+09,'{"type":"opened","game":"backgammon","seats":[{"role":"White","kind":"user","name":"alice","owner":"alice"},{"role":"Black","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872086.9970794,"rated":true}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',2,1,1.79887208700171351435e+09,'{"type":"sat","at":0.0007944580002003931,"request":"bob r173","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',3,1,1.79887208700511431699e+09,'{"type":"moved","at":0.0008972299992819899,"seat":-1,"move":"34"}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',4,1,1.79887208700799632078e+09,'{"type":"moved","at":0.0017320340002697776,"seat":1,"move":"13/9 8/5","charged":0.0008}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',5,1,1.79887208701307678218e+09,'{"type":"moved","at":0.0019070810003540828,"seat":-1,"move":"54"}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',6,1,1.79887208701827502246e+09,'{"type":"moved","at":0.0029021649997957866,"seat":0,"move":"13/9 8/3","charged":0.001}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',7,1,1.79887208702104687695e+09,'{"type":"moved","at":0.0029984759994476917,"seat":-1,"move":"61"}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',8,1,1.7988720870242393017e+09,'{"type":"moved","at":0.0039981379986784304,"seat":1,"move":"9/3 6/5","charged":0.001}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',9,1,1.79887208702855086331e+09,'{"type":"moved","at":0.00410315399949468,"seat":-1,"move":"31"}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',10,1,1.79887208703036808972e+09,'{"type":"moved","at":0.005080373998680443,"seat":0,"move":"9/8 6/3","charged":0.001}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',11,1,1.79887208703304696082e+09,'{"type":"moved","at":0.005208363998463028,"seat":-1,"move":"63"}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',12,1,1798872087.03611,'{"type":"moved","at":0.006218795998393034,"seat":1,"move":"24/18 5/2","charged":0.001}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',13,1,1.79887208704055595403e+09,'{"type":"moved","at":0.00630890499905945,"seat":-1,"move":"54"}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',14,1,1.79887208704227781292e+09,'{"type":"moved","at":0.007280072998582909,"seat":0,"move":"24/20* 8/3","charged":0.001}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',15,1,1.79887208704508376119e+09,'{"type":"moved","at":0.0073838859989336925,"seat":-1,"move":"51"}');
INSERT INTO "events" VALUES('vmy2yvw6isgp',16,1,1.79887208704650568965e+09,'{"type":"ended","at":0.008028002998798911,"request":"alice r211","reason":"resignation","utilities":[-3.0,3.0],"scores":[0.0,1.0],"by":[0],"position":"HM/gASGKZ/AgUA:51:black","last_turn":{"seat":1,"charged":0.0006}}');
INSERT INTO "events" VALUES('2868tmtz3igx',1,1,1.79887208705754733087e+09,'{"type":"opened","game":"backgammon","seats":[{"role":"White","kind":"user","name":"alice","owner":"alice"},{"role":"Black","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.057201,"rated":true}');
INSERT INTO "events" VALUES('2868tmtz3igx',2,1,1.79887208706170058248e+09,'{"type":"sat","at":0.0007828259995221742,"request":"bob r213","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('2868tmtz3igx',3,1,1.7988720870650789738e+09,'{"type":"moved","at":0.0008502619994033012,"seat":-1,"move":"31"}');
INSERT INTO "events" VALUES('2868tmtz3igx',4,1,1.79887208706807470324e+09,'{"type":"moved","at":0.0018275419997735298,"seat":0,"move":"8/4","charged":0.001}');
INSERT INTO "events" VALUES('2868tmtz3igx',5,1,1.79887208706907343862e+09,'{"type":"moved","at":0.0019087039991063648,"seat":-1,"move":"62"}');
INSERT INTO "events" VALUES('2868tmtz3igx',6,1,1.79887208707084345817e+09,'{"type":"moved","at":0.0029078449988446664,"seat":1,"move":"24/16","charged":0.001}');
INSERT INTO "events" VALUES('2868tmtz3igx',7,1,1.79887208707707095143e+09,'{"type":"moved","at":0.0029926539991720347,"seat":-1,"move":"32"}');
INSERT INTO "events" VALUES('2868tmtz3igx',8,1,1.79887208708005857469e+09,'{"type":"moved","at":0.0038326369985952624,"seat":0,"move":"8/5 6/4","charged":0.0008}');
INSERT INTO "events" VALUES('2868tmtz3igx',9,1,1.79887208708081579203e+09,'{"type":"moved","at":0.003918266997970932,"seat":-1,"move":"55"}');
INSERT INTO "events" VALUES('2868tmtz3igx',10,1,1.79887208708805441861e+09,'{"type":"moved","at":0.004909010997835139,"seat":1,"move":"13/3 8/3(2)","charged":0.001}');
INSERT INTO "events" VALUES('2868tmtz3igx',11,1,1.79887208709275746342e+09,'{"type":"moved","at":0.005012024997995468,"seat":-1,"move":"43"}');
INSERT INTO "events" VALUES('2868tmtz3igx',12,1,1.79887208709494662286e+09,'{"type":"moved","at":0.006099379997976939,"seat":0,"move":"13/10 8/4","charged":0.0011}');
INSERT INTO "events" VALUES('2868tmtz3igx',13,1,1.79887208709706163407e+09,'{"type":"moved","at":0.006184048998875369,"seat":-1,"move":"22"}');
INSERT INTO "events" VALUES('2868tmtz3igx',14,1,1.79887208709994292259e+09,'{"type":"moved","at":0.007385758998680103,"seat":1,"move":"24/20* 6/4(2)","charged":0.0012}');
INSERT INTO "events" VALUES('2868tmtz3igx',15,1,1.79887208710506057733e+09,'{"type":"moved","at":0.007469895998838183,"seat":-1,"move":"65"}');
INSERT INTO "events" VALUES('2868tmtz3igx',16,1,1.79887208710816287994e+09,'{"type":"moved","at":0.008501387999785948,"seat":0,"move":"bar/14","charged":0.001}');
INSERT INTO "events" VALUES('2868tmtz3igx',17,1,1.79887208711306905749e+09,'{"type":"moved","at":0.00857861300028162,"seat":-1,"move":"64"}');
INSERT INTO "events" VALUES('2868tmtz3igx',18,1,1.79887208711491656306e+09,'{"type":"moved","at":0.009553778999361384,"seat":1,"move":"13/7 6/2","charged":0.001}');
INSERT INTO "events" VALUES('2868tmtz3igx',19,1,1.79887208711708211899e+09,'{"type":"moved","at":0.009679443999630166,"seat":-1,"move":"42"}');
INSERT INTO "events" VALUES('2868tmtz3igx',20,1,1.798872087119013071e+09,'{"type":"moved","at":0.010680698998839944,"seat":0,"move":"13/9* 10/8","charged":0.001}');
INSERT INTO "events" VALUES('2868tmtz3igx',21,1,1.7988720871210896969e+09,'{"type":"moved","at":0.010841820999303309,"seat":-1,"move":"64"}');
INSERT INTO "events" VALUES('2868tmtz3igx',22,1,1.79887208712416529657e+09,'{"type":"moved","at":0.01196425399848522,"seat":1,"move":"pass","charged":0.0011}');
INSERT INTO "events" VALUES('2868tmtz3igx',23,1,1.79887208713304591178e+09,'{"type":"moved","at":0.012048711999341322,"seat":-1,"move":"11"}');
INSERT INTO "events" VALUES('2868tmtz3igx',24,1,1.79887208713627171517e+09,'{"type":"moved","at":0.013026061998061778,"seat":0,"move":"9/8 4/3 4/2","charged":0.001}');
INSERT INTO "events" VALUES('2868tmtz3igx',25,1,1.79887208714107203486e+09,'{"type":"moved","at":0.013117503997818858,"seat":-1,"move":"54"}');
INSERT INTO "events" VALUES('2868tmtz3igx',26,1,1.79887208714322900768e+09,'{"type":"moved","at":0.014330394998069096,"seat":1,"move":"bar/21*/16","charged":0.0012}');
INSERT INTO "events" VALUES('2868tmtz3igx',27,1,1.79887208714903736117e+09,'{"type":"moved","at":0.014409763998628478,"seat":-1,"move":"54"}');
INSERT INTO "events" VALUES('gq64b9upn3yg',1,1,1.79887208715573143963e+09,'{"type":"opened","game":"chinese-checkers","seats":[{"role":"Red","kind":"user","name":"alice","owner":"alice"},{"role":"Yellow","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.1553342,"rated":true}');
INSERT INTO "events" VALUES('gq64b9upn3yg',2,1,1.79887208716172170637e+09,'{"type":"sat","at":0.000803375000032247,"request":"bob r267","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('gq64b9upn3yg',3,1,1.79887208716615509991e+09,'{"type":"moved","at":0.001810521000152221,"seat":0,"move":"p4-q5","charged":0.001}');
INSERT INTO "events" VALUES('gq64b9upn3yg',4,1,1.79887208716993498799e+09,'{"type":"moved","at":0.0027091839992863243,"seat":1,"move":"k15-i13","charged":0.0009}');
INSERT INTO "events" VALUES('gq64b9upn3yg',5,1,1.79887208717393660547e+09,'{"type":"moved","at":0.003612184999838064,"seat":0,"move":"l4-k5","charged":0.0009}');
INSERT INTO "events" VALUES('gq64b9upn3yg',6,1,1.79887208717790365222e+09,'{"type":"moved","at":0.004482495000047493,"seat":1,"move":"i13-g13","charged":0.0009}');
INSERT INTO "events" VALUES('gq64b9upn3yg',7,1,1798872087.18194,'{"type":"moved","at":0.005392037000092387,"seat":0,"move":"n2-p4","charged":0.0009}');
INSERT INTO "events" VALUES('gq64b9upn3yg',8,1,1.79887208718589520451e+09,'{"type":"moved","at":0.006275891999393934,"seat":1,"move":"n14-m13","charged":0.0009}');
INSERT INTO "events" VALUES('gq64b9upn3yg',9,1,1.79887208718974900244e+09,'{"type":"ended","at":0.006922822999513301,"request":"alice r281","reason":"resignation","utilities":[-1.0,1.0],"scores":[0.0,1.0],"by":[0],"position":"Y/YY/1YY/YY1Y/3Y2Y6/12/11/10/9/10/11/12/5R2R4/R1RR/RRR/R1/R R 4 --","last_turn":{"seat":0,"charged":0.0006}}');
INSERT INTO "events" VALUES('cmdnwyk266ys',1,1,1.79887208720121526714e+09,'{"type":"opened","game":"chinese-checkers","seats":[{"role":"Red","kind":"user","name":"alice","owner":"alice"},{"role":"Yellow","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.2008708,"rated":true}');
INSERT INTO "events" VALUES('cmdnwyk266ys',2,1,1.7988720872056493759e+09,'{"type":"sat","at":0.0007290849998753401,"request":"bob r283","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('cmdnwyk266ys',3,1,1.79887208720998978614e+09,'{"type":"moved","at":0.001697198000329081,"seat":0,"move":"k3-m5","charged":0.001}');
INSERT INTO "events" VALUES('cmdnwyk266ys',4,1,1.79887208721385884286e+09,'{"type":"moved","at":0.0025471599992670235,"seat":1,"move":"l14-m13","charged":0.0008}');
INSERT INTO "events" VALUES('cmdnwyk266ys',5,1,1.79887208721791195869e+09,'{"type":"moved","at":0.0034230000001116423,"seat":0,"move":"n4-l6","charged":0.0009}');
INSERT INTO "events" VALUES('cmdnwyk266ys',6,1,1.79887208722193360325e+09,'{"type":"moved","at":0.004341870000644121,"seat":1,"move":"m13-o13","charged":0.0009}');
INSERT INTO "events" VALUES('cmdnwyk266ys',7,1,1.79887208722595453259e+09,'{"type":"moved","at":0.005268385000817943,"seat":0,"move":"m5-k5","charged":0.0009}');
INSERT INTO "events" VALUES('cmdnwyk266ys',8,1,1.7988720872299096584e+09,'{"type":"moved","at":0.0061483130002670805,"seat":1,"move":"o15-q13","charged":0.0009}');
INSERT INTO "events" VALUES('cmdnwyk266ys',9,1,1.79887208723393821714e+09,'{"type":"moved","at":0.007072484000673285,"seat":0,"move":"m1-m5","charged":0.0009}');
INSERT INTO "events" VALUES('cmdnwyk266ys',10,1,1.79887208724012279507e+09,'{"type":"moved","at":0.010843206000572536,"seat":1,"move":"k15-l14","charged":0.0038}');
INSERT INTO "events" VALUES('cmdnwyk266ys',11,1,1.79887208724370718003e+09,'{"type":"moved","at":0.011900455001523369,"seat":0,"move":"l6-n4","charged":0.0011}');
INSERT INTO "events" VALUES('cmdnwyk266ys',12,1,1.79887208724741649631e+09,'{"type":"moved","at":0.012993382001695863,"seat":1,"move":"l14-k15","charged":0.0011}');
INSERT INTO "events" VALUES('cmdnwyk266ys',13,1,1.7988720872543036938e+09,'{"type":"moved","at":0.014193309001711896,"seat":0,"move":"n4-o5","charged":0.0012}');
INSERT INTO "events" VALUES('cmdnwyk266ys',14,1,1.79887208725797295575e+09,'{"type":"moved","at":0.015112651001800259,"seat":1,"move":"q13-r12","charged":0.0009}');
INSERT INTO "events" VALUES('agsnrmhij56x',1,1,1.79887208726928973191e+09,'{"type":"opened","game":"holdem","seats":[{"role":"Seat 1","kind":"user","name":"alice","owner":"alice"},{"role":"Seat 2","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.2689738,"rated":true,"keeps_secrets":true}');
INSERT INTO "events" VALUES('agsnrmhij56x',2,1,1.79887208727375555038e+09,'{"type":"sat","at":0.0008167089999915333,"request":"bob r310","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('agsnrmhij56x',3,1,1.79887208727778410912e+09,'{"type":"moved","at":0.0011530689998835442,"seat":-1,"move":"deal 2 Qd"}');
INSERT INTO "events" VALUES('agsnrmhij56x',4,1,1.79887208727778410912e+09,'{"type":"moved","at":0.0011530689998835442,"seat":-1,"move":"deal 1 5c"}');
INSERT INTO "events" VALUES('agsnrmhij56x',5,1,1.79887208727778410912e+09,'{"type":"moved","at":0.0011530689998835442,"seat":-1,"move":"deal 2 2d"}');
INSERT INTO "events" VALUES('agsnrmhij56x',6,1,1.79887208727778410912e+09,'{"type":"moved","at":0.0011530689998835442,"seat":-1,"move":"deal 1 Qh"}');
INSERT INTO "events" VALUES('agsnrmhij56x',7,1,1.79887208728231072418e+09,'{"type":"moved","at":0.0023240010004883516,"seat":0,"move":"raise 10000","charged":0.0012}');
INSERT INTO "events" VALUES('agsnrmhij56x',8,1,1.79887208728605294235e+09,'{"type":"moved","at":0.003330055999867909,"seat":1,"move":"fold","charged":0.001}');
INSERT INTO "events" VALUES('agsnrmhij56x',9,1,1.79887208728946256636e+09,'{"type":"moved","at":0.0035685620005097007,"seat":-1,"move":"deal 1 Ah"}');
INSERT INTO "events" VALUES('agsnrmhij56x',10,1,1.79887208728946256636e+09,'{"type":"moved","at":0.0035685620005097007,"seat":-1,"move":"deal 2 Tc"}');
INSERT INTO "events" VALUES('agsnrmhij56x',11,1,1.79887208728946256636e+09,'{"type":"moved","at":0.0035685620005097007,"seat":-1,"move":"deal 1 2s"}');
INSERT INTO "events" VALUES('agsnrmhij56x',12,1,1.79887208728946256636e+09,'{"type":"moved","at":0.0035685620005097007,"seat":-1,"move":"deal 2 Qh"}');
INSERT INTO "events" VALUES('agsnrmhij56x',13,1,1.79887208729829454426e+09,'{"type":"moved","at":0.004747429999952146,"seat":1,"move":"raise 300","charged":0.0012}');
INSERT INTO "events" VALUES('agsnrmhij56x',14,1,1.79887208730202627186e+09,'{"type":"moved","at":0.005724370000280032,"seat":0,"move":"raise 900","charged":0.001}');
INSERT INTO "events" VALUES('agsnrmhij56x',15,1,1.79887208730610561368e+09,'{"type":"moved","at":0.006768305000150576,"seat":1,"move":"raise 1500","charged":0.001}');
INSERT INTO "events" VALUES('agsnrmhij56x',16,1,1.79887208731017875671e+09,'{"type":"moved","at":0.007887441001003026,"seat":0,"move":"raise 4500","charged":0.0011}');
INSERT INTO "events" VALUES('agsnrmhij56x',17,1,1.79887208731157231334e+09,'{"type":"ended","at":0.00857483900108491,"request":"alice r334","reason":"resignation","utilities":[-6300.0,6300.0],"scores":[0.0,1.0],"by":[0],"last_turn":{"seat":1,"charged":0.0007}}');
INSERT INTO "events" VALUES('9r354dbe8fwf',1,1,1.79887208732395386693e+09,'{"type":"opened","game":"holdem","seats":[{"role":"Seat 1","kind":"user","name":"alice","owner":"alice"},{"role":"Seat 2","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.3236072,"rated":true,"keeps_secrets":true}');
INSERT INTO "events" VALUES('9r354dbe8fwf',2,1,1.79887208733373832707e+09,'{"type":"sat","at":0.0008506029998898157,"request":"bob r336","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',3,1,1.79887208733733320233e+09,'{"type":"moved","at":0.0009708879997560871,"seat":-1,"move":"deal 2 2d"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',4,1,1.79887208733733320233e+09,'{"type":"moved","at":0.0009708879997560871,"seat":-1,"move":"deal 1 2s"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',5,1,1.79887208733733320233e+09,'{"type":"moved","at":0.0009708879997560871,"seat":-1,"move":"deal 2 Kd"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',6,1,1.79887208733733320233e+09,'{"type":"moved","at":0.0009708879997560871,"seat":-1,"move":"deal 1 9c"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',7,1,1.79887208734621262557e+09,'{"type":"moved","at":0.002045039998847642,"seat":0,"move":"raise 200","charged":0.0011}');
INSERT INTO "events" VALUES('9r354dbe8fwf',8,1,1.79887208735006141665e+09,'{"type":"moved","at":0.0030538189985236386,"seat":1,"move":"raise 400","charged":0.001}');
INSERT INTO "events" VALUES('9r354dbe8fwf',9,1,1.79887208735165596003e+09,'{"type":"moved","at":0.003985573997852043,"seat":0,"move":"raise 600","charged":0.0009}');
INSERT INTO "events" VALUES('9r354dbe8fwf',10,1,1.79887208735804414753e+09,'{"type":"moved","at":0.00499155699799303,"seat":1,"move":"raise 10000","charged":0.001}');
INSERT INTO "events" VALUES('9r354dbe8fwf',11,1,1.79887208735970449452e+09,'{"type":"moved","at":0.0059396619981271215,"seat":0,"move":"fold","charged":0.0009}');
INSERT INTO "events" VALUES('9r354dbe8fwf',12,1,1.79887208736550235745e+09,'{"type":"moved","at":0.006174412998007028,"seat":-1,"move":"deal 1 4s"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',13,1,1.79887208736550235745e+09,'{"type":"moved","at":0.006174412998007028,"seat":-1,"move":"deal 2 3d"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',14,1,1.79887208736550235745e+09,'{"type":"moved","at":0.006174412998007028,"seat":-1,"move":"deal 1 Tc"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',15,1,1.79887208736550235745e+09,'{"type":"moved","at":0.006174412998007028,"seat":-1,"move":"deal 2 7h"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',16,1,1.79887208737459516525e+09,'{"type":"moved","at":0.007501266997678613,"seat":1,"move":"raise 300","charged":0.0013}');
INSERT INTO "events" VALUES('9r354dbe8fwf',17,1,1.79887208738203787806e+09,'{"type":"moved","at":0.008520926997334755,"seat":0,"move":"raise 10000","charged":0.001}');
INSERT INTO "events" VALUES('9r354dbe8fwf',18,1,1.79887208738370609284e+09,'{"type":"moved","at":0.009517582997432328,"seat":1,"move":"fold","charged":0.001}');
INSERT INTO "events" VALUES('9r354dbe8fwf',19,1,1.79887208738541030886e+09,'{"type":"moved","at":0.00974578099703649,"seat":-1,"move":"deal 2 Jh"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',20,1,1.79887208738541030886e+09,'{"type":"moved","at":0.00974578099703649,"seat":-1,"move":"deal 1 8c"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',21,1,1.79887208738541030886e+09,'{"type":"moved","at":0.00974578099703649,"seat":-1,"move":"deal 2 4s"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',22,1,1.79887208738541030886e+09,'{"type":"moved","at":0.00974578099703649,"seat":-1,"move":"deal 1 Jd"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',23,1,1.79887208739850568768e+09,'{"type":"moved","at":0.011014726997018442,"seat":0,"move":"raise 10000","charged":0.0013}');
INSERT INTO "events" VALUES('9r354dbe8fwf',24,1,1.79887208740214037897e+09,'{"type":"moved","at":0.012062798997249047,"seat":1,"move":"fold","charged":0.001}');
INSERT INTO "events" VALUES('9r354dbe8fwf',25,1,1.7988720874054472446e+09,'{"type":"moved","at":0.0123090709976168,"seat":-1,"move":"deal 1 Th"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',26,1,1.7988720874054472446e+09,'{"type":"moved","at":0.0123090709976168,"seat":-1,"move":"deal 2 5c"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',27,1,1.7988720874054472446e+09,'{"type":"moved","at":0.0123090709976168,"seat":-1,"move":"deal 1 Ac"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',28,1,1.7988720874054472446e+09,'{"type":"moved","at":0.0123090709976168,"seat":-1,"move":"deal 2 6d"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',29,1,1.79887208741070795054e+09,'{"type":"moved","at":0.013643339996633586,"seat":1,"move":"raise 300","charged":0.0013}');
INSERT INTO "events" VALUES('9r354dbe8fwf',30,1,1.79887208741424441333e+09,'{"type":"moved","at":0.014779677997466933,"seat":0,"move":"fold","charged":0.0011}');
INSERT INTO "events" VALUES('9r354dbe8fwf',31,1,1.79887208741746711733e+09,'{"type":"moved","at":0.015012693997050519,"seat":-1,"move":"deal 2 7h"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',32,1,1.79887208741746711733e+09,'{"type":"moved","at":0.015012693997050519,"seat":-1,"move":"deal 1 Td"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',33,1,1.79887208741746711733e+09,'{"type":"moved","at":0.015012693997050519,"seat":-1,"move":"deal 2 3d"}');
INSERT INTO "events" VALUES('9r354dbe8fwf',34,1,1.79887208741746711733e+09,'{"type":"moved","at":0.015012693997050519,"seat":-1,"move":"deal 1 7d"}');
INSERT INTO "events" VALUES('vgrrp2sawx8m',1,1,1.79887208742655682561e+09,'{"type":"opened","game":"tictactoe","seats":[{"role":"X","kind":"user","name":"alice","owner":"alice"},{"role":"O","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.4262085,"rated":true}');
INSERT INTO "events" VALUES('vgrrp2sawx8m',2,1,1.79887208742987012867e+09,'{"type":"sat","at":0.0009284480001952033,"request":"bob r405","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('vgrrp2sawx8m',3,1,1.7988720874325230121e+09,'{"type":"moved","at":0.001956494000296516,"seat":0,"move":"b3","charged":0.001}');
INSERT INTO "events" VALUES('vgrrp2sawx8m',4,1,1.79887208744195580475e+09,'{"type":"moved","at":0.002942580000308226,"seat":1,"move":"c2","charged":0.001}');
INSERT INTO "events" VALUES('vgrrp2sawx8m',5,1,1.79887208744592809678e+09,'{"type":"moved","at":0.0038818279999759397,"seat":0,"move":"b2","charged":0.0009}');
INSERT INTO "events" VALUES('vgrrp2sawx8m',6,1,1.79887208745003175733e+09,'{"type":"moved","at":0.004917987999760953,"seat":1,"move":"a3","charged":0.001}');
INSERT INTO "events" VALUES('vgrrp2sawx8m',7,1,1.79887208745156764984e+09,'{"type":"moved","at":0.005841487999532546,"seat":0,"move":"b1","charged":0.0009}');
INSERT INTO "events" VALUES('vgrrp2sawx8m',8,1,1.79887208745156764984e+09,'{"type":"ended","at":0.005841487999532546,"reason":"three in a row","utilities":[1.0,-1.0],"scores":[1.0,0.0]}');
INSERT INTO "events" VALUES('dh79r45aw2bv',1,1,1.79887208746659302714e+09,'{"type":"opened","game":"tictactoe","seats":[{"role":"X","kind":"user","name":"alice","owner":"alice"},{"role":"O","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.466211,"rated":true}');
INSERT INTO "events" VALUES('dh79r45aw2bv',2,1,1.798872087469814539e+09,'{"type":"sat","at":0.0008672640005897847,"request":"bob r418","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('dh79r45aw2bv',3,1,1.79887208748212337489e+09,'{"type":"moved","at":0.0019667730002765893,"seat":0,"move":"c3","charged":0.0011}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',1,1,1.79887208749745917315e+09,'{"type":"opened","game":"king-jack","seats":[{"role":"South","kind":"user","name":"alice","owner":"alice"},{"role":"North","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.4971159,"rated":true}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',2,1,1.79887208750185179713e+09,'{"type":"sat","at":0.0009016189997055335,"request":"bob r423","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',3,1,1.79887208750910139085e+09,'{"type":"moved","at":0.0009660089990575216,"seat":-1,"move":"K"}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',4,1,1.79887208751882648463e+09,'{"type":"moved","at":0.0018408879996059113,"seat":0,"move":"stay","charged":0.0009}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',5,1,1.79887208752185273176e+09,'{"type":"moved","at":0.0027503919991431758,"seat":1,"move":"fold","charged":0.0009}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',6,1,1.79887208753119873998e+09,'{"type":"moved","at":0.00282504099959624,"seat":-1,"move":"J"}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',7,1,1.79887208754993271832e+09,'{"type":"moved","at":0.003677286999845819,"seat":1,"move":"stay","charged":0.0009}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',8,1,1.7988720875524115562e+09,'{"type":"moved","at":0.005004491999898164,"seat":0,"move":"fold","charged":0.0013}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',9,1,1.79887208756104040145e+09,'{"type":"moved","at":0.0050842119999288116,"seat":-1,"move":"K"}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',10,1,1.79887208757009124755e+09,'{"type":"moved","at":0.005993955000121787,"seat":0,"move":"stay","charged":0.0009}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',11,1,1.79887208757397246356e+09,'{"type":"moved","at":0.006952379000722431,"seat":1,"move":"call","charged":0.001}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',12,1,1.7988720875798830986e+09,'{"type":"moved","at":0.007016419999672507,"seat":-1,"move":"J"}');
INSERT INTO "events" VALUES('mfz6cwg5b4nu',13,1,1.79887208758227849008e+09,'{"type":"ended","at":0.007531774000199221,"request":"alice r497","reason":"resignation","utilities":[-13.0,13.0],"scores":[0.0,1.0],"by":[0],"last_turn":{"seat":1,"charged":0.0005}}');
INSERT INTO "events" VALUES('2v6uxh78uuai',1,1,1.79887208760253429406e+09,'{"type":"opened","game":"king-jack","seats":[{"role":"South","kind":"user","name":"alice","owner":"alice"},{"role":"North","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.6022243,"rated":true}');
INSERT INTO "events" VALUES('2v6uxh78uuai',2,1,1.79887208760591769214e+09,'{"type":"sat","at":0.0009662390002631582,"request":"bob r499","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('2v6uxh78uuai',3,1,1.79887208760831809051e+09,'{"type":"moved","at":0.0010257209996780148,"seat":-1,"move":"J"}');
INSERT INTO "events" VALUES('2v6uxh78uuai',4,1,1.79887208762194275848e+09,'{"type":"moved","at":0.001903005000713165,"seat":0,"move":"stay","charged":0.0009}');
INSERT INTO "events" VALUES('2v6uxh78uuai',5,1,1.79887208762589430807e+09,'{"type":"moved","at":0.002773535000414995,"seat":1,"move":"fold","charged":0.0009}');
INSERT INTO "events" VALUES('2v6uxh78uuai',6,1,1.79887208762908935551e+09,'{"type":"moved","at":0.002842364001480746,"seat":-1,"move":"K"}');
INSERT INTO "events" VALUES('2v6uxh78uuai',7,1,1.79887208763425183294e+09,'{"type":"moved","at":0.0038583070008826326,"seat":1,"move":"bet","charged":0.001}');
INSERT INTO "events" VALUES('2v6uxh78uuai',8,1,1.79887208763741588595e+09,'{"type":"moved","at":0.004893566001555882,"seat":0,"move":"call","charged":0.001}');
INSERT INTO "events" VALUES('2v6uxh78uuai',9,1,1.79887208763960456843e+09,'{"type":"moved","at":0.004974938001396367,"seat":-1,"move":"J"}');
INSERT INTO "events" VALUES('2v6uxh78uuai',10,1,1.79887208764597797397e+09,'{"type":"moved","at":0.005961035001746495,"seat":0,"move":"bet","charged":0.001}');
INSERT INTO "events" VALUES('2v6uxh78uuai',11,1,1.79887208765227127075e+09,'{"type":"moved","at":0.00698772700070549,"seat":1,"move":"call","charged":0.001}');
INSERT INTO "events" VALUES('2v6uxh78uuai',12,1,1.798872087657043457e+09,'{"type":"moved","at":0.007047199001135596,"seat":-1,"move":"J"}');
INSERT INTO "events" VALUES('2v6uxh78uuai',13,1,1.79887208765883207326e+09,'{"type":"moved","at":0.00800610500118637,"seat":1,"move":"bet","charged":0.001}');
INSERT INTO "events" VALUES('2v6uxh78uuai',14,1,1.79887208766203236581e+09,'{"type":"moved","at":0.009013792001496768,"seat":0,"move":"fold","charged":0.001}');
INSERT INTO "events" VALUES('2v6uxh78uuai',15,1,1.79887208766296648977e+09,'{"type":"moved","at":0.009076590001313889,"seat":-1,"move":"J"}');
INSERT INTO "events" VALUES('2v6uxh78uuai',16,1,1.79887208766596102711e+09,'{"type":"moved","at":0.009994449002078909,"seat":0,"move":"bet","charged":0.0009}');
INSERT INTO "events" VALUES('2v6uxh78uuai',17,1,1.79887208767003726962e+09,'{"type":"moved","at":0.011027242001546256,"seat":1,"move":"call","charged":0.001}');
INSERT INTO "events" VALUES('2v6uxh78uuai',18,1,1.79887208767302966124e+09,'{"type":"moved","at":0.011085782001828193,"seat":-1,"move":"K"}');
INSERT INTO "events" VALUES('2v6uxh78uuai',19,1,1.79887208767491364475e+09,'{"type":"moved","at":0.012148943001193402,"seat":1,"move":"bet","charged":0.0011}');
INSERT INTO "events" VALUES('2v6uxh78uuai',20,1,1.79887208767799305917e+09,'{"type":"moved","at":0.013128197002515662,"seat":0,"move":"call","charged":0.001}');
INSERT INTO "events" VALUES('2v6uxh78uuai',21,1,1.79887208768105745322e+09,'{"type":"moved","at":0.01321563000237802,"seat":-1,"move":"K"}');
INSERT INTO "events" VALUES('8ncftvptcat4',1,1,1.79887208769051337243e+09,'{"type":"opened","game":"kuhn","seats":[{"role":"South","kind":"user","name":"alice","owner":"alice"},{"role":"North","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.6902282,"rated":true}');
INSERT INTO "events" VALUES('8ncftvptcat4',2,1,1.79887208769384193424e+09,'{"type":"sat","at":0.0009291599999414757,"request":"bob r548","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('8ncftvptcat4',3,1,1.79887208769703817361e+09,'{"type":"moved","at":0.0009823990003496874,"seat":-1,"move":"Q"}');
INSERT INTO "events" VALUES('8ncftvptcat4',4,1,1.79887208769910430907e+09,'{"type":"moved","at":0.0010243090000585653,"seat":-1,"move":"K"}');
INSERT INTO "events" VALUES('8ncftvptcat4',5,1,1.79887208770066714283e+09,'{"type":"moved","at":0.0018731480004134937,"seat":0,"move":"bet","charged":0.0008}');
INSERT INTO "events" VALUES('8ncftvptcat4',6,1,1.79887208770996856691e+09,'{"type":"moved","at":0.002830030000950501,"seat":1,"move":"fold","charged":0.001}');
INSERT INTO "events" VALUES('8ncftvptcat4',7,1,1.79887208771305441862e+09,'{"type":"moved","at":0.0029142680014047073,"seat":-1,"move":"Q"}');
INSERT INTO "events" VALUES('8ncftvptcat4',8,1,1.79887208771389961242e+09,'{"type":"moved","at":0.002956688001177099,"seat":-1,"move":"K"}');
INSERT INTO "events" VALUES('8ncftvptcat4',9,1,1.79887208771595716481e+09,'{"type":"moved","at":0.0038922500016269623,"seat":1,"move":"bet","charged":0.0009}');
INSERT INTO "events" VALUES('8ncftvptcat4',10,1,1.79887208772194480896e+09,'{"type":"moved","at":0.004812293002032675,"seat":0,"move":"fold","charged":0.0009}');
INSERT INTO "events" VALUES('8ncftvptcat4',11,1,1.79887208772505283356e+09,'{"type":"moved","at":0.004891041001428675,"seat":-1,"move":"Q"}');
INSERT INTO "events" VALUES('8ncftvptcat4',12,1,1.79887208772588014608e+09,'{"type":"moved","at":0.0049317870016238885,"seat":-1,"move":"J"}');
INSERT INTO "events" VALUES('8ncftvptcat4',13,1,1.79887208772736310958e+09,'{"type":"moved","at":0.005801616001917864,"seat":0,"move":"bet","charged":0.0009}');
INSERT INTO "events" VALUES('8ncftvptcat4',14,1,1.7988720877341024876e+09,'{"type":"moved","at":0.006889694001984026,"seat":1,"move":"fold","charged":0.0011}');
INSERT INTO "events" VALUES('8ncftvptcat4',15,1,1.79887208773668336864e+09,'{"type":"moved","at":0.006953783002245473,"seat":-1,"move":"K"}');
INSERT INTO "events" VALUES('8ncftvptcat4',16,1,1798872087.73752,'{"type":"moved","at":0.006993768001848366,"seat":-1,"move":"Q"}');
INSERT INTO "events" VALUES('8ncftvptcat4',17,1,1.7988720877386980057e+09,'{"type":"ended","at":0.007483776001208753,"request":"alice r573","reason":"resignation","utilities":[-13.0,13.0],"scores":[0.0,1.0],"by":[0],"last_turn":{"seat":1,"charged":0.0005}}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',1,1,1.7988720877491316796e+09,'{"type":"opened","game":"kuhn","seats":[{"role":"South","kind":"user","name":"alice","owner":"alice"},{"role":"North","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.7488554,"rated":true}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',2,1,1.7988720877538042068e+09,'{"type":"sat","at":0.0008873010001479997,"request":"bob r575","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',3,1,1.79887208775508046151e+09,'{"type":"moved","at":0.0009409029999005725,"seat":-1,"move":"K"}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',4,1,1.79887208776122236252e+09,'{"type":"moved","at":0.0009831320012381184,"seat":-1,"move":"J"}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',5,1,1.79887208776981425287e+09,'{"type":"moved","at":0.0017470420007157372,"seat":0,"move":"check","charged":0.0008}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',6,1,1.79887208777399802209e+09,'{"type":"moved","at":0.0027369859999453183,"seat":1,"move":"bet","charged":0.001}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',7,1,1.79887208777704405782e+09,'{"type":"moved","at":0.0037245650000841124,"seat":0,"move":"call","charged":0.001}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',8,1,1.79887208777776241297e+09,'{"type":"moved","at":0.0038111470003059367,"seat":-1,"move":"K"}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',9,1,1.79887208777857017516e+09,'{"type":"moved","at":0.003853107000395539,"seat":-1,"move":"Q"}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',10,1,1.79887208778065943717e+09,'{"type":"moved","at":0.004851706999943417,"seat":1,"move":"check","charged":0.001}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',11,1,1.7988720877859458923e+09,'{"type":"moved","at":0.005801375999908487,"seat":0,"move":"check","charged":0.0009}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',12,1,1.79887208778902769087e+09,'{"type":"moved","at":0.005860215999746288,"seat":-1,"move":"J"}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',13,1,1.79887208778982210163e+09,'{"type":"moved","at":0.0059180949992878595,"seat":-1,"move":"K"}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',14,1,1.79887208779710960383e+09,'{"type":"moved","at":0.009899590999339125,"seat":0,"move":"check","charged":0.004}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',15,1,1.79887208780203557015e+09,'{"type":"moved","at":0.010942653999336471,"seat":1,"move":"bet","charged":0.001}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',16,1,1.79887208780603957171e+09,'{"type":"moved","at":0.01195969799937302,"seat":0,"move":"fold","charged":0.001}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',17,1,1.79887208780902171133e+09,'{"type":"moved","at":0.012024358999042306,"seat":-1,"move":"Q"}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',18,1,1.79887208781089282037e+09,'{"type":"moved","at":0.012063632999343099,"seat":-1,"move":"J"}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',19,1,1.79887208781245875365e+09,'{"type":"moved","at":0.012994025999432779,"seat":1,"move":"bet","charged":0.0009}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',20,1,1.79887208781797885894e+09,'{"type":"moved","at":0.013967969000077574,"seat":0,"move":"call","charged":0.001}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',21,1,1.79887208782104277612e+09,'{"type":"moved","at":0.014026609000211465,"seat":-1,"move":"K"}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',22,1,1.79887208782164454467e+09,'{"type":"moved","at":0.014082333999795082,"seat":-1,"move":"J"}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',23,1,1.79887208782402944562e+09,'{"type":"moved","at":0.015063069999996515,"seat":0,"move":"bet","charged":0.001}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',24,1,1.79887208783004474638e+09,'{"type":"moved","at":0.016115202000037243,"seat":1,"move":"call","charged":0.0011}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',25,1,1.79887208783302497867e+09,'{"type":"moved","at":0.016174113000488433,"seat":-1,"move":"J"}');
INSERT INTO "events" VALUES('jq3h7cpu9hk5',26,1,1.79887208783372449876e+09,'{"type":"moved","at":0.01621510000040871,"seat":-1,"move":"Q"}');
INSERT INTO "events" VALUES('kjessu3eg2s2',1,1,1.79887208784245872499e+09,'{"type":"opened","game":"leduc","seats":[{"role":"South","kind":"user","name":"alice","owner":"alice"},{"role":"North","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.8421483,"rated":true}');
INSERT INTO "events" VALUES('kjessu3eg2s2',2,1,1.79887208784488224983e+09,'{"type":"sat","at":0.0010275750000801054,"request":"bob r657","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('kjessu3eg2s2',3,1,1.79887208785304617887e+09,'{"type":"moved","at":0.0010860450001928257,"seat":-1,"move":"Jh"}');
INSERT INTO "events" VALUES('kjessu3eg2s2',4,1,1.79887208785498857498e+09,'{"type":"moved","at":0.0011296769998807576,"seat":-1,"move":"Ks"}');
INSERT INTO "events" VALUES('kjessu3eg2s2',5,1,1.79887208785652232172e+09,'{"type":"moved","at":0.0019996660003016586,"seat":0,"move":"bet","charged":0.0009}');
INSERT INTO "events" VALUES('kjessu3eg2s2',6,1,1.79887208785918331147e+09,'{"type":"moved","at":0.002955505000500125,"seat":1,"move":"call","charged":0.001}');
INSERT INTO "events" VALUES('kjessu3eg2s2',7,1,1.79887208786102747917e+09,'{"type":"moved","at":0.003005920000759943,"seat":-1,"move":"Kh"}');
INSERT INTO "events" VALUES('kjessu3eg2s2',8,1,1.79887208786239504807e+09,'{"type":"moved","at":0.0037137950012038345,"seat":0,"move":"check","charged":0.0007}');
INSERT INTO "events" VALUES('kjessu3eg2s2',9,1,1.79887208786588835714e+09,'{"type":"moved","at":0.004605024001648417,"seat":1,"move":"check","charged":0.0009}');
INSERT INTO "events" VALUES('kjessu3eg2s2',10,1,1.7988720878690357208e+09,'{"type":"moved","at":0.004685395000706194,"seat":-1,"move":"Qh"}');
INSERT INTO "events" VALUES('kjessu3eg2s2',11,1,1.79887208786987853048e+09,'{"type":"moved","at":0.004726231000859116,"seat":-1,"move":"Kh"}');
INSERT INTO "events" VALUES('kjessu3eg2s2',12,1,1.79887208787198233607e+09,'{"type":"moved","at":0.005675830000654969,"seat":1,"move":"bet","charged":0.0009}');
INSERT INTO "events" VALUES('kjessu3eg2s2',13,1,1.79887208787794232369e+09,'{"type":"moved","at":0.006640716001129476,"seat":0,"move":"call","charged":0.001}');
INSERT INTO "events" VALUES('kjessu3eg2s2',14,1,1.79887208788104033469e+09,'{"type":"moved","at":0.006690549001177715,"seat":-1,"move":"Ks"}');
INSERT INTO "events" VALUES('kjessu3eg2s2',15,1,1.79887208788246870036e+09,'{"type":"ended","at":0.007344475000536477,"request":"alice r680","reason":"resignation","utilities":[-120.0,120.0],"scores":[0.0,1.0],"by":[0],"last_turn":{"seat":1,"charged":0.0007}}');
INSERT INTO "events" VALUES('uuedubk2zg43',1,1,1.79887208789641475682e+09,'{"type":"opened","game":"leduc","seats":[{"role":"South","kind":"user","name":"alice","owner":"alice"},{"role":"North","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.8961182,"rated":true}');
INSERT INTO "events" VALUES('uuedubk2zg43',2,1,1.79887208789964461331e+09,'{"type":"sat","at":0.0010455980000187992,"request":"bob r682","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('uuedubk2zg43',3,1,1.79887208790058898927e+09,'{"type":"moved","at":0.0011049789991375292,"seat":-1,"move":"Ks"}');
INSERT INTO "events" VALUES('uuedubk2zg43',4,1,1.79887208790556430816e+09,'{"type":"moved","at":0.00115015399933327,"seat":-1,"move":"Js"}');
INSERT INTO "events" VALUES('uuedubk2zg43',5,1,1.79887208790731287005e+09,'{"type":"moved","at":0.002156197999283904,"seat":0,"move":"bet","charged":0.001}');
INSERT INTO "events" VALUES('uuedubk2zg43',6,1,1.79887208790931081778e+09,'{"type":"moved","at":0.003234035999412299,"seat":1,"move":"call","charged":0.0011}');
INSERT INTO "events" VALUES('uuedubk2zg43',7,1,1.79887208791705727577e+09,'{"type":"moved","at":0.003288928998699703,"seat":-1,"move":"Jh"}');
INSERT INTO "events" VALUES('uuedubk2zg43',8,1,1.7988720879189133644e+09,'{"type":"moved","at":0.004289913998945849,"seat":0,"move":"check","charged":0.001}');
INSERT INTO "events" VALUES('uuedubk2zg43',9,1,1.79887208792202949519e+09,'{"type":"moved","at":0.005305605999637919,"seat":1,"move":"bet","charged":0.001}');
INSERT INTO "events" VALUES('uuedubk2zg43',10,1,1.79887208792604541777e+09,'{"type":"moved","at":0.006344411998725263,"seat":0,"move":"fold","charged":0.001}');
INSERT INTO "events" VALUES('uuedubk2zg43',11,1,1.79887208792904186244e+09,'{"type":"moved","at":0.006415064998691378,"seat":-1,"move":"Js"}');
INSERT INTO "events" VALUES('uuedubk2zg43',12,1,1.79887208793099260322e+09,'{"type":"moved","at":0.00645872599852737,"seat":-1,"move":"Qs"}');
INSERT INTO "events" VALUES('uuedubk2zg43',13,1,1.79887208793264555934e+09,'{"type":"moved","at":0.007449872999131912,"seat":1,"move":"bet","charged":0.001}');
INSERT INTO "events" VALUES('uuedubk2zg43',14,1,1.79887208793800973893e+09,'{"type":"moved","at":0.008475302998704137,"seat":0,"move":"raise","charged":0.001}');
INSERT INTO "events" VALUES('uuedubk2zg43',15,1,1798872087.94209,'{"type":"moved","at":0.009529467998618202,"seat":1,"move":"fold","charged":0.0011}');
INSERT INTO "events" VALUES('uuedubk2zg43',16,1,1.7988720879450445175e+09,'{"type":"moved","at":0.009595461999197141,"seat":-1,"move":"Qs"}');
INSERT INTO "events" VALUES('uuedubk2zg43',17,1,1.79887208794580197336e+09,'{"type":"moved","at":0.009637690998715698,"seat":-1,"move":"Qh"}');
INSERT INTO "events" VALUES('uuedubk2zg43',18,1,1.79887208794815230366e+09,'{"type":"moved","at":0.0106227049991503,"seat":0,"move":"bet","charged":0.001}');
INSERT INTO "events" VALUES('uuedubk2zg43',19,1,1.79887208795403599737e+09,'{"type":"moved","at":0.011627957998825877,"seat":1,"move":"fold","charged":0.001}');
INSERT INTO "events" VALUES('uuedubk2zg43',20,1,1.79887208795644354822e+09,'{"type":"moved","at":0.011692908998156781,"seat":-1,"move":"Jh"}');
INSERT INTO "events" VALUES('uuedubk2zg43',21,1,1.79887208795716190337e+09,'{"type":"moved","at":0.011733434997950098,"seat":-1,"move":"Qh"}');
INSERT INTO "events" VALUES('uuedubk2zg43',22,1,1.79887208795955038072e+09,'{"type":"moved","at":0.012775977997989685,"seat":1,"move":"check","charged":0.001}');
INSERT INTO "events" VALUES('uuedubk2zg43',23,1,1.79887208796600532537e+09,'{"type":"moved","at":0.013821475997247035,"seat":0,"move":"check","charged":0.001}');
INSERT INTO "events" VALUES('uuedubk2zg43',24,1,1.79887208796904039384e+09,'{"type":"moved","at":0.013891166997382243,"seat":-1,"move":"Qs"}');
INSERT INTO "events" VALUES('i7jinbdv7bif',1,1,1798872087.99725,'{"type":"opened","game":"buckets","seats":[{"role":"First","kind":"user","name":"alice","owner":"alice"},{"role":"Second","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872087.9742136,"rated":true}');
INSERT INTO "events" VALUES('i7jinbdv7bif',2,1,1.79887208799916696547e+09,'{"type":"sat","at":0.0010841699995580711,"request":"bob r726","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('i7jinbdv7bif',3,1,1.79887208800112080578e+09,'{"type":"moved","at":0.002159493999897677,"seat":0,"move":"B","charged":0.0011}');
INSERT INTO "events" VALUES('i7jinbdv7bif',4,1,1.79887208800259113311e+09,'{"type":"moved","at":0.0030794179992881254,"seat":1,"move":"1","charged":0.0009}');
INSERT INTO "events" VALUES('i7jinbdv7bif',5,1,1.79887208800259113311e+09,'{"type":"ended","at":0.0030794179992881254,"reason":"payoffs 1, -1","utilities":[1.0,-1.0],"scores":[1.0,0.0]}');
INSERT INTO "events" VALUES('kvxw55q79gvr',1,1,1.79887208801098704338e+09,'{"type":"opened","game":"buckets","seats":[{"role":"First","kind":"user","name":"alice","owner":"alice"},{"role":"Second","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872088.0107057,"rated":true}');
INSERT INTO "events" VALUES('kvxw55q79gvr',2,1,1.79887208801282143591e+09,'{"type":"sat","at":0.0009806269999899087,"request":"bob r733","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('kvxw55q79gvr',3,1,1.79887208801458978657e+09,'{"type":"moved","at":0.002009383000768139,"seat":0,"move":"A","charged":0.001}');
INSERT INTO "events" VALUES('6xxrqdgi8925',1,1,1.79887208802038216595e+09,'{"type":"opened","game":"checkpoints","seats":[{"role":"Guard","kind":"user","name":"alice","owner":"alice"},{"role":"Intruder","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872088.0198004,"rated":true}');
INSERT INTO "events" VALUES('6xxrqdgi8925',2,1,1.79887208802257180214e+09,'{"type":"sat","at":0.0010510780002732645,"request":"bob r738","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('6xxrqdgi8925',3,1,1.7988720880247275829e+09,'{"type":"moved","at":0.002086446000248543,"seat":0,"move":"first","charged":0.001}');
INSERT INTO "events" VALUES('6xxrqdgi8925',4,1,1.798872088026638031e+09,'{"type":"moved","at":0.0030477760001303977,"seat":1,"move":"second","charged":0.001}');
INSERT INTO "events" VALUES('6xxrqdgi8925',5,1,1.798872088026638031e+09,'{"type":"ended","at":0.0030477760001303977,"reason":"payoffs -1, 1","utilities":[-1.0,1.0],"scores":[0.0,1.0]}');
INSERT INTO "events" VALUES('as77jq3wredp',1,1,1.79887208803448200226e+09,'{"type":"opened","game":"checkpoints","seats":[{"role":"Guard","kind":"user","name":"alice","owner":"alice"},{"role":"Intruder","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872088.0341856,"rated":true}');
INSERT INTO "events" VALUES('as77jq3wredp',2,1,1.79887208803637909889e+09,'{"type":"sat","at":0.0010508879995541065,"request":"bob r745","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('as77jq3wredp',3,1,1.79887208804201173778e+09,'{"type":"moved","at":0.002090074999614444,"seat":0,"move":"second","charged":0.001}');
INSERT INTO "events" VALUES('tu62qt9uurik',1,1,1.79887208805497550963e+09,'{"type":"opened","game":"chocolates","seats":[{"role":"Brother","kind":"user","name":"alice","owner":"alice"},{"role":"Sister","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872088.054398,"rated":true}');
INSERT INTO "events" VALUES('tu62qt9uurik',2,1,1.79887208805800318713e+09,'{"type":"sat","at":0.0010690919998523896,"request":"bob r750","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('tu62qt9uurik',3,1,1.79887208806334972384e+09,'{"type":"moved","at":0.002109501000632008,"seat":0,"move":"keep-0","charged":0.001}');
INSERT INTO "events" VALUES('tu62qt9uurik',4,1,1.79887208806994223597e+09,'{"type":"moved","at":0.003050551999876916,"seat":1,"move":"accept","charged":0.0009}');
INSERT INTO "events" VALUES('tu62qt9uurik',5,1,1.79887208806994223597e+09,'{"type":"ended","at":0.003050551999876916,"reason":"payoffs 0, 2","utilities":[0.0,2.0],"scores":[0.0,1.0]}');
INSERT INTO "events" VALUES('9r9nq27eupgi',1,1,1.79887208808237576487e+09,'{"type":"opened","game":"chocolates","seats":[{"role":"Brother","kind":"user","name":"alice","owner":"alice"},{"role":"Sister","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872088.082055,"rated":true}');
INSERT INTO "events" VALUES('9r9nq27eupgi',2,1,1.79887208808599567419e+09,'{"type":"sat","at":0.0010763360005512368,"request":"bob r757","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('9r9nq27eupgi',3,1,1.79887208809417057037e+09,'{"type":"moved","at":0.00235090299975127,"seat":0,"move":"keep-0","charged":0.0013}');
INSERT INTO "events" VALUES('ztu5ex3qjncp',1,1,1.79887208810691142085e+09,'{"type":"opened","game":"subgames","seats":[{"role":"Max","kind":"user","name":"alice","owner":"alice"},{"role":"Min","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872088.1063685,"rated":true}');
INSERT INTO "events" VALUES('ztu5ex3qjncp',2,1,1.79887208810969138148e+09,'{"type":"sat","at":0.0010682600004656706,"request":"bob r762","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('ztu5ex3qjncp',3,1,1.79887208811802768709e+09,'{"type":"moved","at":0.002105473000483471,"seat":0,"move":"B","charged":0.001}');
INSERT INTO "events" VALUES('ztu5ex3qjncp',4,1,1.79887208812190794952e+09,'{"type":"moved","at":0.0030133729997032788,"seat":1,"move":"E","charged":0.0009}');
INSERT INTO "events" VALUES('ztu5ex3qjncp',5,1,1.79887208812190794952e+09,'{"type":"ended","at":0.0030133729997032788,"reason":"payoffs 5, -5","utilities":[5.0,-5.0],"scores":[1.0,0.0]}');
INSERT INTO "events" VALUES('jwzbm647mpzn',1,1,1.7988720881345570087e+09,'{"type":"opened","game":"subgames","seats":[{"role":"Max","kind":"user","name":"alice","owner":"alice"},{"role":"Min","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872088.134241,"rated":true}');
INSERT INTO "events" VALUES('jwzbm647mpzn',2,1,1.79887208813797974584e+09,'{"type":"sat","at":0.001056539000273915,"request":"bob r769","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('jwzbm647mpzn',3,1,1.79887208814209055901e+09,'{"type":"moved","at":0.002128576999893994,"seat":0,"move":"A","charged":0.0011}');
INSERT INTO "events" VALUES('qfv6xbs6nztc',1,1,1.79887208815005540845e+09,'{"type":"opened","game":"sum-to-2","seats":[{"role":"First","kind":"user","name":"alice","owner":"alice"},{"role":"Second","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872088.1495237,"rated":true}');
INSERT INTO "events" VALUES('qfv6xbs6nztc',2,1,1.79887208815797758104e+09,'{"type":"sat","at":0.0010465799996381975,"request":"bob r774","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('qfv6xbs6nztc',3,1,1.7988720881605157852e+09,'{"type":"moved","at":0.002100603000144474,"seat":0,"move":"1","charged":0.0011}');
INSERT INTO "events" VALUES('qfv6xbs6nztc',4,1,1.79887208816590285303e+09,'{"type":"moved","at":0.0030181920001268736,"seat":1,"move":"1","charged":0.0009}');
INSERT INTO "events" VALUES('qfv6xbs6nztc',5,1,1.79887208816997718808e+09,'{"type":"moved","at":0.003981967000981967,"seat":0,"move":"1","charged":0.001}');
INSERT INTO "events" VALUES('qfv6xbs6nztc',6,1,1.79887208816997718808e+09,'{"type":"ended","at":0.003981967000981967,"reason":"payoffs -1, 1","utilities":[-1.0,1.0],"scores":[0.0,1.0]}');
INSERT INTO "events" VALUES('4mez5xribkch',1,1,1.79887208818255233764e+09,'{"type":"opened","game":"sum-to-2","seats":[{"role":"First","kind":"user","name":"alice","owner":"alice"},{"role":"Second","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872088.1822476,"rated":true}');
INSERT INTO "events" VALUES('4mez5xribkch',2,1,1.79887208818602013587e+09,'{"type":"sat","at":0.0010970650000672322,"request":"bob r783","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('4mez5xribkch',3,1,1.79887208819010066982e+09,'{"type":"moved","at":0.002177737999772944,"seat":0,"move":"0","charged":0.0011}');
INSERT INTO "events" VALUES('kvubqdsaf7b5',1,1,1.79887208820241427421e+09,'{"type":"opened","game":"go:komi=0.5,size=13","seats":[{"role":"Black","kind":"user","name":"alice","owner":"alice"},{"role":"White","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872088.2019627,"rated":true}');
INSERT INTO "events" VALUES('kvubqdsaf7b5',2,1,1.79887208820568728442e+09,'{"type":"sat","at":0.0011044680004488328,"request":"bob r788","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('kvubqdsaf7b5',3,1,1.79887208821045207975e+09,'{"type":"moved","at":0.0022790080001868773,"seat":0,"move":"M6","charged":0.0012}');
INSERT INTO "events" VALUES('kvubqdsaf7b5',4,1,1.7988720882141680718e+09,'{"type":"moved","at":0.0033380510003553354,"seat":1,"move":"G3","charged":0.0011}');
INSERT INTO "events" VALUES('kvubqdsaf7b5',5,1,1.79887208821837592124e+09,'{"type":"moved","at":0.004455272000996047,"seat":0,"move":"D5","charged":0.0011}');
INSERT INTO "events" VALUES('kvubqdsaf7b5',6,1,1.79887208822221469884e+09,'{"type":"moved","at":0.0056746060008663335,"seat":1,"move":"N1","charged":0.0012}');
INSERT INTO "events" VALUES('kvubqdsaf7b5',7,1,1.79887208822621560101e+09,'{"type":"moved","at":0.006799213000704185,"seat":0,"move":"E7","charged":0.0011}');
INSERT INTO "events" VALUES('kvubqdsaf7b5',8,1,1.79887208823018050199e+09,'{"type":"moved","at":0.007850662000237207,"seat":1,"move":"G2","charged":0.0011}');
INSERT INTO "events" VALUES('kvubqdsaf7b5',9,1,1.79887208823177123075e+09,'{"type":"ended","at":0.008649287001389894,"request":"alice r802","reason":"resignation","utilities":[-1.0,1.0],"scores":[0.0,1.0],"by":[0],"position":"13/13/13/13/13/13/4X8/11X1/3X9/13/6O6/6O6/12O b - play","last_turn":{"seat":0,"charged":0.0008}}');
INSERT INTO "events" VALUES('ka743zhqvt9i',1,1,1.79887208825150918959e+09,'{"type":"opened","game":"go:komi=0.5,size=13","seats":[{"role":"Black","kind":"user","name":"alice","owner":"alice"},{"role":"White","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872088.2509077,"rated":true}');
INSERT INTO "events" VALUES('ka743zhqvt9i',2,1,1.79887208826160359389e+09,'{"type":"sat","at":0.004678942999817082,"request":"bob r804","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('ka743zhqvt9i',3,1,1.79887208826435899731e+09,'{"type":"moved","at":0.005905749999328691,"seat":0,"move":"G2","charged":0.0012}');
INSERT INTO "events" VALUES('ka743zhqvt9i',4,1,1.79887208826889681816e+09,'{"type":"moved","at":0.007332981999752519,"seat":1,"move":"C7","charged":0.0014}');
INSERT INTO "events" VALUES('ka743zhqvt9i',5,1,1.79887208827849102025e+09,'{"type":"moved","at":0.010156179999285087,"seat":0,"move":"N6","charged":0.0028}');
INSERT INTO "events" VALUES('ka743zhqvt9i',6,1,1.79887208828222227097e+09,'{"type":"moved","at":0.011278841999228462,"seat":1,"move":"C4","charged":0.0011}');
INSERT INTO "events" VALUES('ka743zhqvt9i',7,1,1.79887208829297828675e+09,'{"type":"moved","at":0.019150823998643318,"seat":0,"move":"G9","charged":0.0079}');
INSERT INTO "events" VALUES('ka743zhqvt9i',8,1,1.79887208829820561409e+09,'{"type":"moved","at":0.020278535998841107,"seat":1,"move":"G12","charged":0.0011}');
INSERT INTO "events" VALUES('ka743zhqvt9i',9,1,1.79887208830216288567e+09,'{"type":"moved","at":0.021325737999177363,"seat":0,"move":"B6","charged":0.001}');
INSERT INTO "events" VALUES('ka743zhqvt9i',10,1,1.7988720883061621189e+09,'{"type":"moved","at":0.022393907999685325,"seat":1,"move":"J3","charged":0.0011}');
INSERT INTO "events" VALUES('ka743zhqvt9i',11,1,1.79887208831422448157e+09,'{"type":"moved","at":0.023555933999887202,"seat":0,"move":"C1","charged":0.0012}');
INSERT INTO "events" VALUES('ka743zhqvt9i',12,1,1.79887208831822061538e+09,'{"type":"moved","at":0.02466242499940563,"seat":1,"move":"K12","charged":0.0011}');
INSERT INTO "events" VALUES('ka743zhqvt9i',13,1,1.79887208832222914695e+09,'{"type":"moved","at":0.025791960999413277,"seat":0,"move":"L1","charged":0.0011}');
INSERT INTO "events" VALUES('ka743zhqvt9i',14,1,1798872088.32623,'{"type":"moved","at":0.026874497999415325,"seat":1,"move":"G13","charged":0.0011}');
INSERT INTO "events" VALUES('b9dw27hpwjc5',1,1,1.79887208834790658954e+09,'{"type":"opened","game":"chinese-checkers:players=3","seats":[{"role":"Red","kind":"user","name":"alice","owner":"alice"},{"role":"Yellow","kind":"user","name":"bob","owner":"bob","taken":false},{"role":"Green","kind":"user","name":"carol","owner":"carol","taken":false}],"creator":"alice","created":1798872088.347451}');
INSERT INTO "events" VALUES('b9dw27hpwjc5',2,1,1.79887208835431289667e+09,'{"type":"sat","at":0.0013728910007557715,"request":"bob r831","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('b9dw27hpwjc5',3,1,1.79887208835747957223e+09,'{"type":"sat","at":0.0018679080003494164,"request":"carol r832","seat":2,"name":"carol"}');
INSERT INTO "events" VALUES('b9dw27hpwjc5',4,1,1.79887208836093950275e+09,'{"type":"moved","at":0.003034061000107613,"seat":0,"move":"o3-q5","charged":0.0012}');
INSERT INTO "events" VALUES('b9dw27hpwjc5',5,1,1.79887208836611628536e+09,'{"type":"moved","at":0.004058520999933535,"seat":1,"move":"g13-h12","charged":0.001}');
INSERT INTO "events" VALUES('b9dw27hpwjc5',6,1,1.79887208837006616589e+09,'{"type":"moved","at":0.005090994000056526,"seat":2,"move":"u11-t10","charged":0.001}');
INSERT INTO "events" VALUES('b9dw27hpwjc5',7,1,1798872088.37813,'{"type":"moved","at":0.0061399390006045,"seat":0,"move":"p4-o5","charged":0.001}');
INSERT INTO "events" VALUES('b9dw27hpwjc5',8,1,1.7988720883817081452e+09,'{"type":"left","at":0.006804974001170194,"request":"alice r842","seat":0,"reason":"resignation"}');
INSERT INTO "events" VALUES('b9dw27hpwjc5',9,1,1.7988720883817081452e+09,'{"type":"moved","at":0.006804974001170194,"request":"alice r842","seat":0,"move":"red-leaves"}');
INSERT INTO "events" VALUES('6p4jhym44air',1,1,1.79887208839439773555e+09,'{"type":"opened","game":"chess","seats":[{"role":"White","kind":"user","name":"alice","owner":"alice"},{"role":"Black","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798872088.3939984,"clock":{"base":600.0,"increment":2.0},"private":true}');
INSERT INTO "events" VALUES('6p4jhym44air',2,1,1.79887208839693474773e+09,'{"type":"sat","at":0.0013566900006480864,"request":"bob r844","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('6p4jhym44air',3,1,1.79887208840560173985e+09,'{"type":"moved","at":0.0018580989999463782,"seat":0,"move":"e2e4","clock":600.0}');
INSERT INTO "events" VALUES('6p4jhym44air',4,1,1.79887208840930509562e+09,'{"type":"moved","at":0.002162529000088398,"seat":1,"move":"e7e5","clock":600.0}');
INSERT INTO "events" VALUES('6p4jhym44air',5,1,1.79887208841338443751e+09,'{"type":"moved","at":0.0024875879998944583,"seat":0,"move":"g1f3","charged":0.0002,"forgiven":0.0001,"clock":601.9998}');
INSERT INTO "events" VALUES('6p4jhym44air',6,1,1.79887208841735243792e+09,'{"type":"moved","at":0.002823185999659472,"seat":1,"move":"b8c6","charged":0.0002,"forgiven":0.0001,"clock":601.9998}');
INSERT INTO "events" VALUES('6p4jhym44air',7,1,1.79887208841913867002e+09,'{"type":"moved","at":0.003124559999378107,"seat":0,"move":"f1b5","charged":0.0002,"forgiven":0.0001,"clock":603.9996}');
INSERT INTO "events" VALUES('6p4jhym44air',8,1,1.7988720884214487076e+09,'{"type":"offered","at":0.0035854329998983303,"request":"alice r845","seat":0,"kind":"takeback"}');
INSERT INTO "events" VALUES('6p4jhym44air',9,1,1.79887208842947506903e+09,'{"type":"took_back","at":0.004099325999959547,"request":"bob r846","plies":1}');
INSERT INTO "events" VALUES('6p4jhym44air',10,1,1.79887208843355965613e+09,'{"type":"said","at":0.004630961000657408,"request":"alice r847","seat":0,"text":"It''s 100% café"}');
INSERT INTO "events" VALUES('6p4jhym44air',11,1,1.79887208843623113635e+09,'{"type":"offered","at":0.004980656000952877,"request":"alice r848","seat":0,"kind":"draw"}');
INSERT INTO "events" VALUES('6p4jhym44air',12,1,1.79887208844141936302e+09,'{"type":"declined","at":0.00542151100034971,"request":"bob r849","seat":1,"kind":"draw"}');
INSERT INTO "events" VALUES('6p4jhym44air',13,1,1.7988720884453971386e+09,'{"type":"offered","at":0.005821259000185819,"request":"bob r850","seat":1,"kind":"draw"}');
INSERT INTO "events" VALUES('yjt2syrgqkfc',1,1,1.7988720884530704021e+09,'{"type":"opened","game":"chess","seats":[{"role":"White","kind":"user","name":"alice","owner":"alice"},{"role":"Black","kind":"ai","name":"ai:level=2","level":2}],"creator":"alice","created":1798872088.4499748,"start":"4k3/8/8/8/8/8/4P3/4K2R w K - 0 1"}');
INSERT INTO "events" VALUES('yjt2syrgqkfc',2,1,1.79887208845739603041e+09,'{"type":"moved","at":0.00043929200001002755,"seat":0,"move":"e1g1","charged":0.0004}');
INSERT INTO "events" VALUES('yjt2syrgqkfc',3,1,1.79887208846869778638e+09,'{"type":"moved","at":0.008162344999618654,"seat":1,"move":"e8d8","charged":0.0075,"judgement":{"score":-2543,"depth":3}}');
INSERT INTO "events" VALUES('f26h593cjfjf',1,1,1.79887208847425580024e+09,'{"type":"opened","game":"chinese-checkers:players=3","seats":[{"role":"Red","kind":"user","name":"alice","owner":"alice"},{"role":"Yellow","kind":"user","taken":false},{"role":"Green","kind":"user","taken":false}],"creator":"alice","created":1798872088.4738057}');
INSERT INTO "events" VALUES('f26h593cjfjf',2,1,1.79887208847742128374e+09,'{"type":"sat","at":0.00045804799992765766,"request":"bob r853","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('f26h593cjfjf',3,1,1.79887208848002719879e+09,'{"type":"stood","at":0.0009836819999691215,"request":"bob r854","seat":1}');
INSERT INTO "events" VALUES('x98rv4rdearr',1,1,1.79887208857790064807e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"user","name":"mine","owner":"runner","local":true},{"role":"Yellow","kind":"random","name":"chancer"}],"creator":"runner","created":1798872088.5772865,"clock":{"base":600.0,"increment":1.0,"per_move":0.0,"period":0.0,"delay":0.0},"match":{"match":"cx8q7ih79ks9","name":"runner/cup","fixture":0,"seed":7,"margin":0.5,"patience":60.0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80,"max_plies":40}}}');
INSERT INTO "events" VALUES('x98rv4rdearr',2,1,1.79887208857790064807e+09,'{"type":"moved","seat":0,"move":"4","book":true}');
INSERT INTO "events" VALUES('x98rv4rdearr',3,1,1.79887208857790064807e+09,'{"type":"moved","seat":1,"move":"4","book":true}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',1,1,1.79887208857792711257e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"random","name":"chancer"},{"role":"Yellow","kind":"user","name":"mine","owner":"runner","local":true}],"creator":"runner","created":1798872088.5776238,"clock":{"base":600.0,"increment":1.0,"per_move":0.0,"period":0.0,"delay":0.0},"match":{"match":"cx8q7ih79ks9","name":"runner/cup","fixture":1,"seed":7,"margin":0.5,"patience":60.0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80,"max_plies":40}}}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',2,1,1.79887208857792711257e+09,'{"type":"moved","seat":0,"move":"4","book":true}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',3,1,1.79887208857792711257e+09,'{"type":"moved","seat":1,"move":"4","book":true}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',4,1,1.79887208857937359808e+09,'{"type":"moved","at":0.00006679499983874848,"seat":0,"move":"4","charged":0.0,"forgiven":0.0,"clock":601.0}');
INSERT INTO "events" VALUES('x98rv4rdearr',4,1,1.79887208858067464828e+09,'{"type":"moved","at":0.000611546000072849,"seat":0,"move":"1","charged":0.0006,"forgiven":0.0,"clock":600.9994}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',5,1,1.7988720885853033065e+09,'{"type":"moved","at":0.0004432700006873347,"seat":1,"move":"1","charged":0.0004,"forgiven":0.0,"clock":600.9996}');
INSERT INTO "events" VALUES('x98rv4rdearr',5,1,1.79887208858908438681e+09,'{"type":"moved","at":0.0007316710007216898,"seat":1,"move":"7","charged":0.0,"forgiven":0.0,"clock":601.0}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',6,1,1.7988720885970246792e+09,'{"type":"moved","at":0.0005011280009057373,"seat":0,"move":"5","charged":0.0,"forgiven":0.0,"clock":602.0}');
INSERT INTO "events" VALUES('x98rv4rdearr',6,1,1.79887208859746050831e+09,'{"type":"moved","at":0.0011085070009357878,"seat":0,"move":"1","charged":0.0004,"forgiven":0.0,"clock":601.999}');
INSERT INTO "events" VALUES('x98rv4rdearr',7,1,1.79887208860508251194e+09,'{"type":"moved","at":0.0011669260011331062,"seat":1,"move":"5","charged":0.0,"forgiven":0.0,"clock":602.0}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',7,1,1.79887208860525751115e+09,'{"type":"moved","at":0.004737752000437467,"seat":1,"move":"1","charged":0.0042,"forgiven":0.0,"clock":601.9954}');
INSERT INTO "events" VALUES('x98rv4rdearr',8,1,1.79887208860625028615e+09,'{"type":"moved","at":0.0014071260011405684,"seat":0,"move":"1","charged":0.0002,"forgiven":0.0,"clock":602.9988}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',8,1,1.79887208860685300819e+09,'{"type":"moved","at":0.004794058000697987,"seat":0,"move":"2","charged":0.0,"forgiven":0.0,"clock":603.0}');
INSERT INTO "events" VALUES('x98rv4rdearr',9,1,1.79887208860753226285e+09,'{"type":"moved","at":0.0014609970012315898,"seat":1,"move":"5","charged":0.0,"forgiven":0.0,"clock":603.0}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',9,1,1.79887208860799574852e+09,'{"type":"moved","at":0.005195759999878646,"seat":1,"move":"1","charged":0.0004,"forgiven":0.0,"clock":602.995}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',10,1,1.79887208861313819888e+09,'{"type":"moved","at":0.005251404999398801,"seat":0,"move":"1","charged":0.0,"forgiven":0.0,"clock":604.0}');
INSERT INTO "events" VALUES('x98rv4rdearr',10,1,1.79887208861332130427e+09,'{"type":"moved","at":0.00648191000072984,"seat":0,"move":"1","charged":0.005,"forgiven":0.0,"clock":603.9938}');
INSERT INTO "events" VALUES('x98rv4rdearr',11,1,1.79887208861332130427e+09,'{"type":"ended","at":0.00648191000072984,"reason":"four in a row","utilities":[1.0,-1.0],"scores":[1.0,0.0],"position":"441715151"}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',11,1,1.79887208862151193617e+09,'{"type":"moved","at":0.005770437000137463,"seat":1,"move":"1","charged":0.0005,"forgiven":0.0,"clock":603.9945}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',1,1,1.79887208862550902364e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"user","name":"mine","owner":"runner","local":true},{"role":"Yellow","kind":"random","name":"chancer"}],"creator":"runner","created":1798872088.625234,"clock":{"base":600.0,"increment":1.0,"per_move":0.0,"period":0.0,"delay":0.0},"match":{"match":"cx8q7ih79ks9","name":"runner/cup","fixture":2,"seed":7,"margin":0.5,"patience":60.0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80,"max_plies":40}}}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',2,1,1.79887208862550902364e+09,'{"type":"moved","seat":0,"move":"1","book":true}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',3,1,1.79887208862550902364e+09,'{"type":"moved","seat":1,"move":"7","book":true}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',12,1,1.79887208863299918179e+09,'{"type":"moved","at":0.005838153000695456,"seat":0,"move":"7","charged":0.0,"forgiven":0.0,"clock":605.0}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',13,1,1.79887208863743352886e+09,'{"type":"moved","at":0.006232583000382874,"seat":1,"move":"1","charged":0.0004,"forgiven":0.0,"clock":604.9941}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',4,1,1.79887208863813018795e+09,'{"type":"moved","at":0.00034663900078157894,"seat":0,"move":"1","charged":0.0003,"forgiven":0.0,"clock":600.9997}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',14,1,1.79887208864105486872e+09,'{"type":"moved","at":0.00629006100098195,"seat":0,"move":"3","charged":0.0,"forgiven":0.0,"clock":606.0}');
INSERT INTO "events" VALUES('vjg5btm4ffrr',15,1,1.79887208864105486872e+09,'{"type":"ended","at":0.00629006100098195,"reason":"four in a row","utilities":[1.0,-1.0],"scores":[1.0,0.0],"position":"4441512111713"}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',5,1,1.79887208864771175383e+09,'{"type":"moved","at":0.00045524200049840147,"seat":1,"move":"1","charged":0.0,"forgiven":0.0,"clock":601.0}');
INSERT INTO "events" VALUES('dpaymwn7x69y',1,1,1.79887208865295720105e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"random","name":"chancer"},{"role":"Yellow","kind":"user","name":"mine","owner":"runner","local":true}],"creator":"runner","created":1798872088.648077,"clock":{"base":600.0,"increment":1.0,"per_move":0.0,"period":0.0,"delay":0.0},"match":{"match":"cx8q7ih79ks9","name":"runner/cup","fixture":3,"seed":7,"margin":0.5,"patience":60.0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80,"max_plies":40}}}');
INSERT INTO "events" VALUES('dpaymwn7x69y',2,1,1.79887208865295720105e+09,'{"type":"moved","seat":0,"move":"1","book":true}');
INSERT INTO "events" VALUES('dpaymwn7x69y',3,1,1.79887208865295720105e+09,'{"type":"moved","seat":1,"move":"7","book":true}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',6,1,1.79887208865366458898e+09,'{"type":"moved","at":0.0010611160005282727,"seat":0,"move":"1","charged":0.0006,"forgiven":0.0,"clock":601.9991}');
INSERT INTO "events" VALUES('dpaymwn7x69y',4,1,1.79887208866096568113e+09,'{"type":"moved","at":0.00006432999998651212,"seat":0,"move":"1","charged":0.0,"forgiven":0.0,"clock":601.0}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',7,1,1.79887208866502022741e+09,'{"type":"moved","at":0.0011160480007674778,"seat":1,"move":"6","charged":0.0,"forgiven":0.0,"clock":602.0}');
INSERT INTO "events" VALUES('dpaymwn7x69y',5,1,1.79887208866546320909e+09,'{"type":"moved","at":0.00045166600011725677,"seat":1,"move":"1","charged":0.0004,"forgiven":0.0,"clock":600.9996}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',8,1,1.79887208867328429219e+09,'{"type":"moved","at":0.0014650720004283357,"seat":0,"move":"1","charged":0.0003,"forgiven":0.0,"clock":602.9988}');
INSERT INTO "events" VALUES('dpaymwn7x69y',6,1,1.79887208867580056194e+09,'{"type":"moved","at":0.0005040430005465169,"seat":0,"move":"1","charged":0.0,"forgiven":0.0,"clock":602.0}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',9,1,1.79887208868499207494e+09,'{"type":"moved","at":0.0015197840002656449,"seat":1,"move":"6","charged":0.0,"forgiven":0.0,"clock":603.0}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',10,1,1.79887208868649148933e+09,'{"type":"moved","at":0.0017887969997900655,"seat":0,"move":"1","charged":0.0003,"forgiven":0.0,"clock":603.9985}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',11,1,1.798872088689022541e+09,'{"type":"moved","at":0.0018504740000935271,"seat":1,"move":"5","charged":0.0,"forgiven":0.0,"clock":604.0}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',12,1,1.79887208869323945046e+09,'{"type":"moved","at":0.002105040999595076,"seat":0,"move":"2","charged":0.0003,"forgiven":0.0,"clock":604.9982}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',13,1,1798872088.70104,'{"type":"moved","at":0.002161245999559469,"seat":1,"move":"4","charged":0.0,"forgiven":0.0,"clock":605.0}');
INSERT INTO "events" VALUES('euvwfzc3pbwt',14,1,1798872088.70104,'{"type":"ended","at":0.002161245999559469,"reason":"four in a row","utilities":[-1.0,1.0],"scores":[0.0,1.0],"position":"171116161524"}');
INSERT INTO "events" VALUES('tj5neua5igjh',1,1,1.79887208870929551128e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"user","name":"mine","owner":"runner","local":true},{"role":"Yellow","kind":"random","name":"chancer"}],"creator":"runner","created":1798872088.7091467,"start":"35","clock":{"base":600.0,"increment":1.0,"per_move":0.0,"period":0.0,"delay":0.0},"match":{"match":"cx8q7ih79ks9","name":"runner/cup","fixture":4,"seed":7,"margin":0.5,"patience":60.0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80,"max_plies":40}}}');
INSERT INTO "events" VALUES('tj5neua5igjh',2,1,1.79887208871366071705e+09,'{"type":"moved","at":0.0003188170003340929,"seat":0,"move":"1","charged":0.0003,"forgiven":0.0,"clock":600.9997}');
INSERT INTO "events" VALUES('tj5neua5igjh',3,1,1.79887208871447753901e+09,'{"type":"moved","at":0.0004246850003255531,"seat":1,"move":"6","charged":0.0,"forgiven":0.0,"clock":601.0}');
INSERT INTO "events" VALUES('tj5neua5igjh',4,1,1.79887208871724629398e+09,'{"type":"moved","at":0.0006874479995531146,"seat":0,"move":"1","charged":0.0003,"forgiven":0.0,"clock":601.9994}');
INSERT INTO "events" VALUES('tj5neua5igjh',5,1,1.79887208872499156e+09,'{"type":"moved","at":0.0007427109994750936,"seat":1,"move":"7","charged":0.0,"forgiven":0.0,"clock":602.0}');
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
INSERT INTO "match_reports" VALUES('cx8q7ih79ks9',3,NULL,NULL);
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
INSERT INTO "matches" VALUES('cx8q7ih79ks9','runner/cup','runner',1.79887208856478929526e+09,1,'{"game":"connect4","entrants":[{"name":"mine","kind":"local","level":8,"threads":1,"fingerprint":"build-1"},{"name":"chancer","kind":"random","level":8,"threads":1}],"games":8,"format":"round-robin","rounds":1,"margin":0.5,"patience":60.0,"seed":7,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80,"max_plies":40},"clock":{"base":600.0,"increment":1.0,"per_move":0.0,"period":0.0,"delay":0.0},"book":"four-openings","sprt":{"elo0":0.0,"elo1":5.0,"alpha":0.05,"beta":0.05}}','[{"moves":["4","4"]},{"moves":["1","7"]},{"position":"35"},{"moves":["2","6"]}]',NULL);
CREATE TABLE nodes (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	version VARCHAR NOT NULL, 
	secret VARCHAR NOT NULL, 
	joined DOUBLE NOT NULL, 
	lease_ends DOUBLE NOT NULL, 
	hears_broker BOOLEAN NOT NULL, 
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
INSERT INTO "rating_history" VALUES('alice','chess',1,1798872086.4097,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','chess',1,1798872086.4097,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','connect4',1,1.79887208653721094135e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','connect4',1,1.79887208653721094135e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','checkers',1,1.79887208666512250897e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','checkers',1,1.79887208666512250897e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','go',1,1.79887208689442729949e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','go',1,1.79887208689442729949e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','backgammon',1,1.79887208704683351518e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','backgammon',1,1.79887208704683351518e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','chinese-checkers',1,1.798872087190041542e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','chinese-checkers',1,1.798872087190041542e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','holdem',1,1.7988720873119425774e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','holdem',1,1.7988720873119425774e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','tictactoe',1,1.79887208745192170135e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('bob','tictactoe',1,1.79887208745192170135e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('alice','king-jack',1,1.79887208758261346814e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','king-jack',1,1.79887208758261346814e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','kuhn',1,1.79887208773901486396e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','kuhn',1,1.79887208773901486396e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','leduc',1,1.79887208788276052474e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','leduc',1,1.79887208788276052474e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','buckets',1,1.79887208800292253498e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('bob','buckets',1,1.79887208800292253498e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('alice','checkpoints',1,1.79887208802697491647e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','checkpoints',1,1.79887208802697491647e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','chocolates',1,1.79887208807023715978e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','chocolates',1,1.79887208807023715978e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','subgames',1,1.79887208812225461002e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('bob','subgames',1,1.79887208812225461002e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('alice','sum-to-2',1,1.79887208817025852206e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','sum-to-2',1,1.79887208817025852206e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('alice','go:komi=0.5,size=13',1,1.79887208823710680006e+09,1.33768910609932731856e+03);
INSERT INTO "rating_history" VALUES('bob','go:komi=0.5,size=13',1,1.79887208823710680006e+09,1.66231089390067268141e+03);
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
INSERT INTO "ratings" VALUES('chess','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1798872086.4097,'chess');
INSERT INTO "ratings" VALUES('chess','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1798872086.4097,'chess');
INSERT INTO "ratings" VALUES('connect4','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208653721094135e+09,'connect4');
INSERT INTO "ratings" VALUES('connect4','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208653721094135e+09,'connect4');
INSERT INTO "ratings" VALUES('checkers','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208666512250897e+09,'checkers');
INSERT INTO "ratings" VALUES('checkers','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208666512250897e+09,'checkers');
INSERT INTO "ratings" VALUES('go','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208689442729949e+09,'go');
INSERT INTO "ratings" VALUES('go','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208689442729949e+09,'go');
INSERT INTO "ratings" VALUES('backgammon','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208704683351518e+09,'backgammon');
INSERT INTO "ratings" VALUES('backgammon','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208704683351518e+09,'backgammon');
INSERT INTO "ratings" VALUES('chinese-checkers','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.798872087190041542e+09,'chinese-checkers');
INSERT INTO "ratings" VALUES('chinese-checkers','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.798872087190041542e+09,'chinese-checkers');
INSERT INTO "ratings" VALUES('holdem','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.7988720873119425774e+09,'holdem');
INSERT INTO "ratings" VALUES('holdem','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.7988720873119425774e+09,'holdem');
INSERT INTO "ratings" VALUES('tictactoe','alice','alice',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208745192170135e+09,'tictactoe');
INSERT INTO "ratings" VALUES('tictactoe','bob','bob',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208745192170135e+09,'tictactoe');
INSERT INTO "ratings" VALUES('king-jack','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208758261346814e+09,'king-jack');
INSERT INTO "ratings" VALUES('king-jack','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208758261346814e+09,'king-jack');
INSERT INTO "ratings" VALUES('kuhn','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208773901486396e+09,'kuhn');
INSERT INTO "ratings" VALUES('kuhn','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208773901486396e+09,'kuhn');
INSERT INTO "ratings" VALUES('leduc','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208788276052474e+09,'leduc');
INSERT INTO "ratings" VALUES('leduc','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208788276052474e+09,'leduc');
INSERT INTO "ratings" VALUES('buckets','alice','alice',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208800292253498e+09,'buckets');
INSERT INTO "ratings" VALUES('buckets','bob','bob',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208800292253498e+09,'buckets');
INSERT INTO "ratings" VALUES('checkpoints','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208802697491647e+09,'checkpoints');
INSERT INTO "ratings" VALUES('checkpoints','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208802697491647e+09,'checkpoints');
INSERT INTO "ratings" VALUES('chocolates','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208807023715978e+09,'chocolates');
INSERT INTO "ratings" VALUES('chocolates','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208807023715978e+09,'chocolates');
INSERT INTO "ratings" VALUES('subgames','alice','alice',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208812225461002e+09,'subgames');
INSERT INTO "ratings" VALUES('subgames','bob','bob',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208812225461002e+09,'subgames');
INSERT INTO "ratings" VALUES('sum-to-2','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208817025852206e+09,'sum-to-2');
INSERT INTO "ratings" VALUES('sum-to-2','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208817025852206e+09,'sum-to-2');
INSERT INTO "ratings" VALUES('go:komi=0.5,size=13','alice','alice',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208823710680006e+09,'go');
INSERT INTO "ratings" VALUES('go:komi=0.5,size=13','bob','bob',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79887208823710680006e+09,'go');
CREATE TABLE relations (
	owner VARCHAR NOT NULL, 
	other VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	PRIMARY KEY (owner, other)
);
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
INSERT INTO "seats" VALUES('mwd442k92i5f',0,'alice','alice',-162.3,'alice','chess','chess','public',1.79887208631291127198e+09);
INSERT INTO "seats" VALUES('mwd442k92i5f',1,'bob','bob',162.3,'bob','chess','chess','public',1.79887208631291127198e+09);
INSERT INTO "seats" VALUES('f4pfh5ent7sh',0,'alice','alice',NULL,'alice','chess','chess','public',1.79887208643436980253e+09);
INSERT INTO "seats" VALUES('f4pfh5ent7sh',1,'bob','bob',NULL,'bob','chess','chess','public',1.79887208643436980253e+09);
INSERT INTO "seats" VALUES('j9ngc23e3b72',0,'alice','alice',-162.3,'alice','connect4','connect4','public',1.79887208650581908227e+09);
INSERT INTO "seats" VALUES('j9ngc23e3b72',1,'bob','bob',162.3,'bob','connect4','connect4','public',1.79887208650581908227e+09);
INSERT INTO "seats" VALUES('2h6s9awe8w2t',0,'alice','alice',NULL,'alice','connect4','connect4','public',1.7988720865576205254e+09);
INSERT INTO "seats" VALUES('2h6s9awe8w2t',1,'bob','bob',NULL,'bob','connect4','connect4','public',1.7988720865576205254e+09);
INSERT INTO "seats" VALUES('2m2wm9defrp7',0,'alice','alice',-162.3,'alice','checkers','checkers','public',1.79887208662780404087e+09);
INSERT INTO "seats" VALUES('2m2wm9defrp7',1,'bob','bob',162.3,'bob','checkers','checkers','public',1.79887208662780404087e+09);
INSERT INTO "seats" VALUES('cwmxqzv4thz2',0,'alice','alice',NULL,'alice','checkers','checkers','public',1.79887208668490409853e+09);
INSERT INTO "seats" VALUES('cwmxqzv4thz2',1,'bob','bob',NULL,'bob','checkers','checkers','public',1.79887208668490409853e+09);
INSERT INTO "seats" VALUES('c84dxe3agxzd',0,'alice','alice',-162.3,'alice','go','go','public',1.79887208682163786885e+09);
INSERT INTO "seats" VALUES('c84dxe3agxzd',1,'bob','bob',162.3,'bob','go','go','public',1.79887208682163786885e+09);
INSERT INTO "seats" VALUES('uyh7bxhz3nni',0,'alice','alice',NULL,'alice','go','go','public',1.79887208691226863858e+09);
INSERT INTO "seats" VALUES('uyh7bxhz3nni',1,'bob','bob',NULL,'bob','go','go','public',1.79887208691226863858e+09);
INSERT INTO "seats" VALUES('vmy2yvw6isgp',0,'alice','alice',-162.3,'alice','backgammon','backgammon','public',1.79887208699707937245e+09);
INSERT INTO "seats" VALUES('vmy2yvw6isgp',1,'bob','bob',162.3,'bob','backgammon','backgammon','public',1.79887208699707937245e+09);
INSERT INTO "seats" VALUES('2868tmtz3igx',0,'alice','alice',NULL,'alice','backgammon','backgammon','public',1.79887208705720090867e+09);
INSERT INTO "seats" VALUES('2868tmtz3igx',1,'bob','bob',NULL,'bob','backgammon','backgammon','public',1.79887208705720090867e+09);
INSERT INTO "seats" VALUES('gq64b9upn3yg',0,'alice','alice',-162.3,'alice','chinese-checkers','chinese-checkers','public',1.79887208715533423422e+09);
INSERT INTO "seats" VALUES('gq64b9upn3yg',1,'bob','bob',162.3,'bob','chinese-checkers','chinese-checkers','public',1.79887208715533423422e+09);
INSERT INTO "seats" VALUES('cmdnwyk266ys',0,'alice','alice',NULL,'alice','chinese-checkers','chinese-checkers','public',1.79887208720087075236e+09);
INSERT INTO "seats" VALUES('cmdnwyk266ys',1,'bob','bob',NULL,'bob','chinese-checkers','chinese-checkers','public',1.79887208720087075236e+09);
INSERT INTO "seats" VALUES('agsnrmhij56x',0,'alice','alice',-162.3,'alice','holdem','holdem','public',1.7988720872689738274e+09);
INSERT INTO "seats" VALUES('agsnrmhij56x',1,'bob','bob',162.3,'bob','holdem','holdem','public',1.7988720872689738274e+09);
INSERT INTO "seats" VALUES('9r354dbe8fwf',0,'alice','alice',NULL,'alice','holdem','holdem','public',1.79887208732360720639e+09);
INSERT INTO "seats" VALUES('9r354dbe8fwf',1,'bob','bob',NULL,'bob','holdem','holdem','public',1.79887208732360720639e+09);
INSERT INTO "seats" VALUES('vgrrp2sawx8m',0,'alice','alice',162.3,'alice','tictactoe','tictactoe','public',1.79887208742620849605e+09);
INSERT INTO "seats" VALUES('vgrrp2sawx8m',1,'bob','bob',-162.3,'bob','tictactoe','tictactoe','public',1.79887208742620849605e+09);
INSERT INTO "seats" VALUES('dh79r45aw2bv',0,'alice','alice',NULL,'alice','tictactoe','tictactoe','public',1.79887208746621108049e+09);
INSERT INTO "seats" VALUES('dh79r45aw2bv',1,'bob','bob',NULL,'bob','tictactoe','tictactoe','public',1.79887208746621108049e+09);
INSERT INTO "seats" VALUES('mfz6cwg5b4nu',0,'alice','alice',-162.3,'alice','king-jack','king-jack','public',1.79887208749711585047e+09);
INSERT INTO "seats" VALUES('mfz6cwg5b4nu',1,'bob','bob',162.3,'bob','king-jack','king-jack','public',1.79887208749711585047e+09);
INSERT INTO "seats" VALUES('2v6uxh78uuai',0,'alice','alice',NULL,'alice','king-jack','king-jack','public',1.79887208760222434998e+09);
INSERT INTO "seats" VALUES('2v6uxh78uuai',1,'bob','bob',NULL,'bob','king-jack','king-jack','public',1.79887208760222434998e+09);
INSERT INTO "seats" VALUES('8ncftvptcat4',0,'alice','alice',-162.3,'alice','kuhn','kuhn','public',1.79887208769022822378e+09);
INSERT INTO "seats" VALUES('8ncftvptcat4',1,'bob','bob',162.3,'bob','kuhn','kuhn','public',1.79887208769022822378e+09);
INSERT INTO "seats" VALUES('jq3h7cpu9hk5',0,'alice','alice',NULL,'alice','kuhn','kuhn','public',1.79887208774885535246e+09);
INSERT INTO "seats" VALUES('jq3h7cpu9hk5',1,'bob','bob',NULL,'bob','kuhn','kuhn','public',1.79887208774885535246e+09);
INSERT INTO "seats" VALUES('kjessu3eg2s2',0,'alice','alice',-162.3,'alice','leduc','leduc','public',1.79887208784214830403e+09);
INSERT INTO "seats" VALUES('kjessu3eg2s2',1,'bob','bob',162.3,'bob','leduc','leduc','public',1.79887208784214830403e+09);
INSERT INTO "seats" VALUES('uuedubk2zg43',0,'alice','alice',NULL,'alice','leduc','leduc','public',1.79887208789611816408e+09);
INSERT INTO "seats" VALUES('uuedubk2zg43',1,'bob','bob',NULL,'bob','leduc','leduc','public',1.79887208789611816408e+09);
INSERT INTO "seats" VALUES('i7jinbdv7bif',0,'alice','alice',162.3,'alice','buckets','buckets','public',1.79887208797421360014e+09);
INSERT INTO "seats" VALUES('i7jinbdv7bif',1,'bob','bob',-162.3,'bob','buckets','buckets','public',1.79887208797421360014e+09);
INSERT INTO "seats" VALUES('kvxw55q79gvr',0,'alice','alice',NULL,'alice','buckets','buckets','public',1.79887208801070570948e+09);
INSERT INTO "seats" VALUES('kvxw55q79gvr',1,'bob','bob',NULL,'bob','buckets','buckets','public',1.79887208801070570948e+09);
INSERT INTO "seats" VALUES('6xxrqdgi8925',0,'alice','alice',-162.3,'alice','checkpoints','checkpoints','public',1.79887208801980042456e+09);
INSERT INTO "seats" VALUES('6xxrqdgi8925',1,'bob','bob',162.3,'bob','checkpoints','checkpoints','public',1.79887208801980042456e+09);
INSERT INTO "seats" VALUES('as77jq3wredp',0,'alice','alice',NULL,'alice','checkpoints','checkpoints','public',1.79887208803418564796e+09);
INSERT INTO "seats" VALUES('as77jq3wredp',1,'bob','bob',NULL,'bob','checkpoints','checkpoints','public',1.79887208803418564796e+09);
INSERT INTO "seats" VALUES('tu62qt9uurik',0,'alice','alice',-162.3,'alice','chocolates','chocolates','public',1.79887208805439805991e+09);
INSERT INTO "seats" VALUES('tu62qt9uurik',1,'bob','bob',162.3,'bob','chocolates','chocolates','public',1.79887208805439805991e+09);
INSERT INTO "seats" VALUES('9r9nq27eupgi',0,'alice','alice',NULL,'alice','chocolates','chocolates','public',1.79887208808205509183e+09);
INSERT INTO "seats" VALUES('9r9nq27eupgi',1,'bob','bob',NULL,'bob','chocolates','chocolates','public',1.79887208808205509183e+09);
INSERT INTO "seats" VALUES('ztu5ex3qjncp',0,'alice','alice',162.3,'alice','subgames','subgames','public',1.79887208810636854174e+09);
INSERT INTO "seats" VALUES('ztu5ex3qjncp',1,'bob','bob',-162.3,'bob','subgames','subgames','public',1.79887208810636854174e+09);
INSERT INTO "seats" VALUES('jwzbm647mpzn',0,'alice','alice',NULL,'alice','subgames','subgames','public',1.79887208813424110415e+09);
INSERT INTO "seats" VALUES('jwzbm647mpzn',1,'bob','bob',NULL,'bob','subgames','subgames','public',1.79887208813424110415e+09);
INSERT INTO "seats" VALUES('qfv6xbs6nztc',0,'alice','alice',-162.3,'alice','sum-to-2','sum-to-2','public',1.79887208814952373504e+09);
INSERT INTO "seats" VALUES('qfv6xbs6nztc',1,'bob','bob',162.3,'bob','sum-to-2','sum-to-2','public',1.79887208814952373504e+09);
INSERT INTO "seats" VALUES('4mez5xribkch',0,'alice','alice',NULL,'alice','sum-to-2','sum-to-2','public',1.79887208818224763866e+09);
INSERT INTO "seats" VALUES('4mez5xribkch',1,'bob','bob',NULL,'bob','sum-to-2','sum-to-2','public',1.79887208818224763866e+09);
INSERT INTO "seats" VALUES('kvubqdsaf7b5',0,'alice','alice',-162.3,'alice','go:komi=0.5,size=13','go','public',1.79887208820196270939e+09);
INSERT INTO "seats" VALUES('kvubqdsaf7b5',1,'bob','bob',162.3,'bob','go:komi=0.5,size=13','go','public',1.79887208820196270939e+09);
INSERT INTO "seats" VALUES('ka743zhqvt9i',0,'alice','alice',NULL,'alice','go:komi=0.5,size=13','go','public',1.79887208825090765948e+09);
INSERT INTO "seats" VALUES('ka743zhqvt9i',1,'bob','bob',NULL,'bob','go:komi=0.5,size=13','go','public',1.79887208825090765948e+09);
INSERT INTO "seats" VALUES('b9dw27hpwjc5',0,'alice','alice',NULL,'alice','chinese-checkers:players=3','chinese-checkers','public',1.79887208834745097158e+09);
INSERT INTO "seats" VALUES('b9dw27hpwjc5',1,'bob','bob',NULL,'bob','chinese-checkers:players=3','chinese-checkers','public',1.79887208834745097158e+09);
INSERT INTO "seats" VALUES('b9dw27hpwjc5',2,'carol','carol',NULL,'carol','chinese-checkers:players=3','chinese-checkers','public',1.79887208834745097158e+09);
INSERT INTO "seats" VALUES('6p4jhym44air',0,'alice','alice',NULL,'alice','chess','chess','private',1.79887208839399838442e+09);
INSERT INTO "seats" VALUES('6p4jhym44air',1,'bob','bob',NULL,'bob','chess','chess','private',1.79887208839399838442e+09);
INSERT INTO "seats" VALUES('yjt2syrgqkfc',0,'alice','alice',NULL,'alice','chess','chess','public',1.79887208844997477526e+09);
INSERT INTO "seats" VALUES('yjt2syrgqkfc',1,'ai:level=2',NULL,NULL,NULL,'chess','chess','public',1.79887208844997477526e+09);
INSERT INTO "seats" VALUES('f26h593cjfjf',0,'alice','alice',NULL,'alice','chinese-checkers:players=3','chinese-checkers','public',1.79887208847380566595e+09);
INSERT INTO "seats" VALUES('f26h593cjfjf',1,NULL,NULL,NULL,NULL,'chinese-checkers:players=3','chinese-checkers','public',1.79887208847380566595e+09);
INSERT INTO "seats" VALUES('f26h593cjfjf',2,NULL,NULL,NULL,NULL,'chinese-checkers:players=3','chinese-checkers','public',1.79887208847380566595e+09);
INSERT INTO "seats" VALUES('x98rv4rdearr',0,'mine','runner',NULL,'runner','connect4','connect4','public',1.79887208857728648188e+09);
INSERT INTO "seats" VALUES('x98rv4rdearr',1,'chancer',NULL,NULL,NULL,'connect4','connect4','public',1.79887208857728648188e+09);
INSERT INTO "seats" VALUES('vjg5btm4ffrr',0,'chancer',NULL,NULL,NULL,'connect4','connect4','public',1.79887208857762384409e+09);
INSERT INTO "seats" VALUES('vjg5btm4ffrr',1,'mine','runner',NULL,'runner','connect4','connect4','public',1.79887208857762384409e+09);
INSERT INTO "seats" VALUES('euvwfzc3pbwt',0,'mine','runner',NULL,'runner','connect4','connect4','public',1.7988720886252338886e+09);
INSERT INTO "seats" VALUES('euvwfzc3pbwt',1,'chancer',NULL,NULL,NULL,'connect4','connect4','public',1.7988720886252338886e+09);
INSERT INTO "seats" VALUES('dpaymwn7x69y',0,'chancer',NULL,NULL,NULL,'connect4','connect4','public',1.79887208864807701105e+09);
INSERT INTO "seats" VALUES('dpaymwn7x69y',1,'mine','runner',NULL,'runner','connect4','connect4','public',1.79887208864807701105e+09);
INSERT INTO "seats" VALUES('tj5neua5igjh',0,'mine','runner',NULL,'runner','connect4','connect4','public',1.79887208870914673802e+09);
INSERT INTO "seats" VALUES('tj5neua5igjh',1,'chancer',NULL,NULL,NULL,'connect4','connect4','public',1.79887208870914673802e+09);
CREATE TABLE storage (
	owner VARCHAR NOT NULL, 
	bytes BIGINT NOT NULL, 
	PRIMARY KEY (owner)
);
INSERT INTO "storage" VALUES('alice',47733);
INSERT INTO "storage" VALUES('runner',11920);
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
	claim VARCHAR, 
	PRIMARY KEY (id), 
	FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "tables" VALUES('mwd442k92i5f','chess',0,1.79887208631291127198e+09,NULL,NULL,1.79887208639013504983e+09,9,6,0,'chess','public',NULL);
INSERT INTO "tables" VALUES('f4pfh5ent7sh','chess',0,1.79887208643436980253e+09,NULL,NULL,NULL,NULL,NULL,NULL,'chess','public',NULL);
INSERT INTO "tables" VALUES('j9ngc23e3b72','connect4',0,1.79887208650581908227e+09,NULL,NULL,1.7988720865368881225e+09,9,6,0,'connect4','public',NULL);
INSERT INTO "tables" VALUES('2h6s9awe8w2t','connect4',0,1.7988720865576205254e+09,NULL,NULL,NULL,NULL,NULL,NULL,'connect4','public',NULL);
INSERT INTO "tables" VALUES('2m2wm9defrp7','checkers',0,1.79887208662780404087e+09,NULL,NULL,1.79887208666061353687e+09,9,6,0,'checkers','public',NULL);
INSERT INTO "tables" VALUES('cwmxqzv4thz2','checkers',0,1.79887208668490409853e+09,NULL,NULL,NULL,NULL,NULL,NULL,'checkers','public',NULL);
INSERT INTO "tables" VALUES('c84dxe3agxzd','go',0,1.79887208682163786885e+09,NULL,NULL,1.7988720868939788341e+09,9,6,0,'go','public',NULL);
INSERT INTO "tables" VALUES('uyh7bxhz3nni','go',0,1.79887208691226863858e+09,NULL,NULL,NULL,NULL,NULL,NULL,'go','public',NULL);
INSERT INTO "tables" VALUES('vmy2yvw6isgp','backgammon',0,1.79887208699707937245e+09,NULL,NULL,1.79887208704651975627e+09,16,13,0,'backgammon','public',NULL);
INSERT INTO "tables" VALUES('2868tmtz3igx','backgammon',0,1.79887208705720090867e+09,NULL,NULL,NULL,NULL,NULL,NULL,'backgammon','public',NULL);
INSERT INTO "tables" VALUES('gq64b9upn3yg','chinese-checkers',0,1.79887208715533423422e+09,NULL,NULL,1.79887208718977212903e+09,9,6,0,'chinese-checkers','public',NULL);
INSERT INTO "tables" VALUES('cmdnwyk266ys','chinese-checkers',0,1.79887208720087075236e+09,NULL,NULL,NULL,NULL,NULL,NULL,'chinese-checkers','public',NULL);
INSERT INTO "tables" VALUES('agsnrmhij56x','holdem',0,1.7988720872689738274e+09,NULL,NULL,1.79887208731158471106e+09,17,14,0,'holdem','public',NULL);
INSERT INTO "tables" VALUES('9r354dbe8fwf','holdem',0,1.79887208732360720639e+09,NULL,NULL,NULL,NULL,NULL,NULL,'holdem','public',NULL);
INSERT INTO "tables" VALUES('vgrrp2sawx8m','tictactoe',0,1.79887208742620849605e+09,NULL,NULL,1.7988720874515817165e+09,8,5,0,'tictactoe','public',NULL);
INSERT INTO "tables" VALUES('dh79r45aw2bv','tictactoe',0,1.79887208746621108049e+09,NULL,NULL,NULL,NULL,NULL,NULL,'tictactoe','public',NULL);
INSERT INTO "tables" VALUES('mfz6cwg5b4nu','king-jack',0,1.79887208749711585047e+09,NULL,NULL,1.79887208758229017258e+09,13,10,0,'king-jack','public',NULL);
INSERT INTO "tables" VALUES('2v6uxh78uuai','king-jack',0,1.79887208760222434998e+09,NULL,NULL,NULL,NULL,NULL,NULL,'king-jack','public',NULL);
INSERT INTO "tables" VALUES('8ncftvptcat4','kuhn',0,1.79887208769022822378e+09,NULL,NULL,1.79887208773870944976e+09,17,14,0,'kuhn','public',NULL);
INSERT INTO "tables" VALUES('jq3h7cpu9hk5','kuhn',0,1.79887208774885535246e+09,NULL,NULL,NULL,NULL,NULL,NULL,'kuhn','public',NULL);
INSERT INTO "tables" VALUES('kjessu3eg2s2','leduc',0,1.79887208784214830403e+09,NULL,NULL,1.79887208788248014455e+09,15,12,0,'leduc','public',NULL);
INSERT INTO "tables" VALUES('uuedubk2zg43','leduc',0,1.79887208789611816408e+09,NULL,NULL,NULL,NULL,NULL,NULL,'leduc','public',NULL);
INSERT INTO "tables" VALUES('i7jinbdv7bif','buckets',0,1.79887208797421360014e+09,NULL,NULL,1.79887208800260400779e+09,5,2,0,'buckets','public',NULL);
INSERT INTO "tables" VALUES('kvxw55q79gvr','buckets',0,1.79887208801070570948e+09,NULL,NULL,NULL,NULL,NULL,NULL,'buckets','public',NULL);
INSERT INTO "tables" VALUES('6xxrqdgi8925','checkpoints',0,1.79887208801980042456e+09,NULL,NULL,1.79887208802665114404e+09,5,2,0,'checkpoints','public',NULL);
INSERT INTO "tables" VALUES('as77jq3wredp','checkpoints',0,1.79887208803418564796e+09,NULL,NULL,NULL,NULL,NULL,NULL,'checkpoints','public',NULL);
INSERT INTO "tables" VALUES('tu62qt9uurik','chocolates',0,1.79887208805439805991e+09,NULL,NULL,1.7988720880699543953e+09,5,2,0,'chocolates','public',NULL);
INSERT INTO "tables" VALUES('9r9nq27eupgi','chocolates',0,1.79887208808205509183e+09,NULL,NULL,NULL,NULL,NULL,NULL,'chocolates','public',NULL);
INSERT INTO "tables" VALUES('ztu5ex3qjncp','subgames',0,1.79887208810636854174e+09,NULL,NULL,1.79887208812192058568e+09,5,2,0,'subgames','public',NULL);
INSERT INTO "tables" VALUES('jwzbm647mpzn','subgames',0,1.79887208813424110415e+09,NULL,NULL,NULL,NULL,NULL,NULL,'subgames','public',NULL);
INSERT INTO "tables" VALUES('qfv6xbs6nztc','sum-to-2',0,1.79887208814952373504e+09,NULL,NULL,1.79887208816998910897e+09,6,3,0,'sum-to-2','public',NULL);
INSERT INTO "tables" VALUES('4mez5xribkch','sum-to-2',0,1.79887208818224763866e+09,NULL,NULL,NULL,NULL,NULL,NULL,'sum-to-2','public',NULL);
INSERT INTO "tables" VALUES('kvubqdsaf7b5','go:komi=0.5,size=13',0,1.79887208820196270939e+09,NULL,NULL,1.79887208823178362847e+09,9,6,0,'go','public',NULL);
INSERT INTO "tables" VALUES('ka743zhqvt9i','go:komi=0.5,size=13',0,1.79887208825090765948e+09,NULL,NULL,NULL,NULL,NULL,NULL,'go','public',NULL);
INSERT INTO "tables" VALUES('b9dw27hpwjc5','chinese-checkers:players=3',0,1.79887208834745097158e+09,NULL,NULL,NULL,NULL,NULL,NULL,'chinese-checkers','public',NULL);
INSERT INTO "tables" VALUES('6p4jhym44air','chess',1,1.79887208839399838442e+09,NULL,NULL,NULL,NULL,NULL,NULL,'chess','private',NULL);
INSERT INTO "tables" VALUES('yjt2syrgqkfc','chess',0,1.79887208844997477526e+09,NULL,NULL,NULL,NULL,NULL,NULL,'chess','public',NULL);
INSERT INTO "tables" VALUES('f26h593cjfjf','chinese-checkers:players=3',0,1.79887208847380566595e+09,NULL,NULL,NULL,NULL,NULL,NULL,'chinese-checkers','public',NULL);
INSERT INTO "tables" VALUES('x98rv4rdearr','connect4',0,1.79887208857728648188e+09,'cx8q7ih79ks9',0,1.79887208861333537102e+09,11,9,0,'connect4','public','matches/runner');
INSERT INTO "tables" VALUES('vjg5btm4ffrr','connect4',0,1.79887208857762384409e+09,'cx8q7ih79ks9',1,1798872088.64107,15,13,0,'connect4','public','matches/runner');
INSERT INTO "tables" VALUES('euvwfzc3pbwt','connect4',0,1.7988720886252338886e+09,'cx8q7ih79ks9',2,1.79887208870105504989e+09,14,12,0,'connect4','public','matches/runner');
INSERT INTO "tables" VALUES('dpaymwn7x69y','connect4',0,1.79887208864807701105e+09,'cx8q7ih79ks9',3,NULL,NULL,NULL,NULL,'connect4','public','matches/runner');
INSERT INTO "tables" VALUES('tj5neua5igjh','connect4',0,1.79887208870914673802e+09,'cx8q7ih79ks9',4,NULL,NULL,NULL,NULL,'connect4','public','matches/runner');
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
INSERT INTO "tokens" VALUES('c1e6f3ea4ac23b0799974c6911029bb788ff59659bceaf21c1f2ca41d660bb0a','alice','',1.79887208624617385864e+09,0,0);
INSERT INTO "tokens" VALUES('f98f914caa2ea0938f8192b68c80d9c164f03b02933a7b624eced3f7a8e904c9','bob','',1.79887208626557803161e+09,0,0);
INSERT INTO "tokens" VALUES('0d54bbecba31dc9995d0df76a28cfa4a2478824e2065fbe76104ff46bf8e59e2','carol','',1.7988720883417479992e+09,0,0);
INSERT INTO "tokens" VALUES('75a74f122cd6b0cff6d9159d5e6bda2590e5871eb1e1c752672d28028db94021','runner','',1.79887208855761885641e+09,0,0);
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
INSERT INTO "users" VALUES('alice','alice','c1e6f3ea4ac23b0799974c6911029bb788ff59659bceaf21c1f2ca41d660bb0a',1.79887208624563598629e+09,NULL,NULL,NULL,0,0);
INSERT INTO "users" VALUES('bob','bob','f98f914caa2ea0938f8192b68c80d9c164f03b02933a7b624eced3f7a8e904c9',1.79887208626540470125e+09,NULL,NULL,NULL,0,0);
INSERT INTO "users" VALUES('carol','carol','0d54bbecba31dc9995d0df76a28cfa4a2478824e2065fbe76104ff46bf8e59e2',1.7988720883414387703e+09,NULL,NULL,NULL,0,0);
INSERT INTO "users" VALUES('mallory','mallory',NULL,1.79887208848941659933e+09,NULL,NULL,NULL,0,0);
INSERT INTO "users" VALUES('runner','runner','75a74f122cd6b0cff6d9159d5e6bda2590e5871eb1e1c752672d28028db94021',1.79887208855742311477e+09,NULL,NULL,NULL,0,0);
CREATE UNIQUE INDEX users_by_display_name ON users (display_key);
CREATE INDEX tokens_by_owner ON tokens (owner);
CREATE INDEX links_by_owner ON links (owner);
CREATE INDEX relations_by_other ON relations (other);
CREATE INDEX reports_by_created ON reports (closed, created);
CREATE INDEX ratings_by_rank ON ratings (game_name, game, rating DESC, player);
CREATE INDEX ratings_by_player ON ratings (player);
CREATE INDEX tables_by_game_name ON tables (visibility, game_name, created, id);
CREATE INDEX tables_by_created ON tables (visibility, created, id);
CREATE INDEX tables_by_ended ON tables (ended);
CREATE INDEX tables_by_match ON tables (match_id, created, id);
CREATE INDEX tables_by_game ON tables (visibility, game, created, id);
CREATE INDEX claims_by_node ON claims (node);
CREATE INDEX seats_by_created ON seats (player, visibility, created, table_id);
CREATE INDEX seats_by_game ON seats (player, visibility, game, created, table_id);
CREATE INDEX seats_by_game_name ON seats (player, visibility, game_name, created, table_id);
COMMIT;
